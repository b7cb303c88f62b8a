// Searches the regions of the grid outward from the common ground, door by door.
#include "import/tiled/locks.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <algorithm>

namespace populace::tools::tiled {
namespace {

bool is_home(const Place& place) { return place.use != nullptr && place.use->residents > 0; }

std::string locked_kind(const std::string& kind) { return short_name("locked_" + kind); }

bool has_hours(const Thing& door) { return door.property("locked") != nullptr && !locked_flag(door); }

/// Returns whether the door lets in someone who has no key.
bool is_open(const Thing& door, bool at_all_hours) {
    return has_hours(door) ? !at_all_hours : !locked_flag(door).value_or(!keys_of(door).empty());
}

bool has_key(const Thing& person, const std::string& role, const Thing& door) {
    const Property* family = person.property("family");
    return std::ranges::any_of(keys_of(door), [&](const Property& key) {
        const std::string word = short_name(key_of(key.value));
        return person.is_meant_by(door, key) || word == role ||
               (family != nullptr && word == short_name(key_of(family->value)));
    });
}

} // namespace

Locks::Locks(const Grid& grid, const Ground& common, std::vector<Link>& links)
    : grid_(&grid), regions_(regions_of(grid)), common_(region_at(common.nearest(grid.corner()))) {
    for (const Link& link : links) {
        doors_.insert({region_at(link.from), {region_at(link.to), link.thing}});
        doors_.insert({region_at(link.to), {region_at(link.from), link.thing}});
    }
    const Depths depths = reach([](const Thing&) { return true; });
    for (Link& link : links) {
        const auto from = depths.find(region_at(link.from));
        const auto to = depths.find(region_at(link.to));
        link.leads_in = from != depths.end() && to != depths.end() && from->second != to->second;
        if (link.leads_in && from->second > to->second) {
            std::swap(link.from, link.to);
        }
    }
    never_locked_ = reach([](const Thing& door) { return is_open(door, true); });
    sometimes_open_ = reach([](const Thing& door) { return is_open(door, false); });
}

Locks::Depths Locks::reach(const std::function<bool(const Thing& door)>& opens) const {
    Depths depths{{common_, 0}};
    std::vector<std::size_t> queue{common_};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::size_t region = queue[next];
        for (auto [each, end] = doors_.equal_range(region); each != end; ++each) {
            if (const auto [beyond, door] = each->second; !depths.contains(beyond) && opens(*door)) {
                depths.emplace(beyond, depths.at(region) + 1);
                queue.push_back(beyond);
            }
        }
    }
    return depths;
}

bool Locks::bars(const Place& place) const {
    return !(is_home(place) ? never_locked_ : sometimes_open_).contains(region_at(place.position));
}

bool Locks::admits(const Thing& person, const std::string& role, const Place& place) const {
    const auto opens = [&](const Thing& door) { return is_open(door, is_home(place)) || has_key(person, role, door); };
    return !bars(place) || reach(opens).contains(region_at(place.position));
}

void set_aside_locked_places(const Locks& locks, Plan& plan) {
    for (Place& place : plan.places) {
        place.is_locked = locks.bars(place);
        if (!place.is_locked) {
            continue;
        }
        plan.locked.push_back(place.title);
        if (place.use != nullptr && place.use->indoors) {
            std::ranges::transform(place.kinds, place.kinds.begin(), locked_kind);
        }
    }
}

bool is_of_kind(const Place& place, const std::string& kind) {
    return std::ranges::count(place.kinds, kind) > 0 ||
           (place.is_locked && std::ranges::count(place.kinds, locked_kind(kind)) > 0);
}

std::vector<Property> keys_of(const Thing& door) {
    std::vector<Property> keys;
    if (const Property* key = door.property("key")) {
        for (std::string& item : items_in(*key)) {
            keys.push_back({.value = std::move(item)});
        }
    }
    return keys;
}

std::optional<bool> locked_flag(const Thing& door) {
    const Property* locked = door.property("locked");
    const std::string word = locked != nullptr ? small_letters(locked->value) : "";
    if (word == "true" || word == "false" || number_in(word)) {
        return word != "false" && word != "0";
    }
    return std::nullopt;
}

} // namespace populace::tools::tiled

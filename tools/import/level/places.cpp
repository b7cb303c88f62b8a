// A building whose inside can be reached has its place on the most open spot of its lowest floor. Any other place goes
// to the nearest ground.
#include "import/level/places.hpp"

#include "import/level/passages.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <fmt/format.h>

namespace populace::tools::level {
namespace {

/// Metres by which a place may be moved to the ground.
constexpr double furthest_shift = 3;
/// Stand-ins keep to this many square metres, so that a vast plain does not make every walk a journey.
constexpr double most_lived_area = 30'000;

Box square_round(Vec point, double reach) { return {point - Vec{reach, reach, 0}, point + Vec{reach, reach, 0}}; }

std::size_t choose_part(const Parts& parts, const Tags& tags) {
    std::map<std::size_t, std::size_t> votes;
    for (std::size_t row = 0; row < parts.ground().polygons.size(); ++row) {
        votes.emplace(parts.part_of(row), 0);
    }
    for (const Tag& tag : tags.all) {
        std::set<std::size_t> near;
        if (tag.type == Tag::Type::place) {
            parts.each_near(tag.box, tag.box.foot(), furthest_shift,
                            [&](const Parts::Spot& spot) { near.insert(parts.part_of(spot.polygon)); });
        }
        std::ranges::for_each(near, [&](std::size_t part) { votes[part] += parts.area_of(part) > 0 ? 1U : 0U; });
    }
    return votes.empty() ? 0 : std::ranges::max_element(votes, {}, [&](const auto& each) {
                                   return std::pair(each.second, parts.area_of(each.first));
                               })->first;
}

/// Returns the sites of the part, or on a very large one those round `centre`.
std::vector<const Site*> sites_to_live_on(const Parts& parts, std::size_t part, const Box& centre) {
    std::vector<const Site*> sites;
    for (const Site& site : parts.ground().sites) {
        if (parts.part_of(site.polygon) == part) {
            sites.push_back(&site);
        }
    }
    const auto median = [&sites](double Vec::*axis) {
        const auto middle = sites.begin() + (std::ssize(sites) / 2);
        std::ranges::nth_element(sites, middle, {}, [axis](const Site* site) { return site->point.*axis; });
        return sites.empty() ? 0 : (*middle)->point.*axis;
    };
    const Vec middle = centre.is_empty() ? Vec{median(&Vec::x), median(&Vec::y)} : centre.foot();
    std::ranges::sort(sites, {},
                      [middle](const Site* site) { return std::pair(flat_length_of(site->point - middle), site); });
    double area = 0;
    sites.erase(
        std::ranges::find_if(sites, [&area](const Site* site) { return (area += site->area) > most_lived_area; }),
        sites.end());
    std::ranges::sort(sites);
    return sites;
}

class Placer {
public:
    Placer(const Level& level, const Parts& parts, Tags& tags) : level_(level), parts_(parts), tags_(tags) {
        result.part = choose_part(parts, tags);
        for (const Site& site : parts.ground().sites) {
            if (const std::optional<std::size_t> building = building_at(site.polygon);
                building && parts.part_of(site.polygon) == result.part) {
                floors_[*building].push_back(&site);
            }
        }
    }

    void add_place(std::size_t row) {
        const Tag& tag = tags_.all[row];
        const Node& node = level_.nodes[tag.node];
        const bool is_person = tag.type == Tag::Type::person;
        NewPlace place{is_person ? short_name("start_" + tag.key) : tag.key,
                       is_person ? std::vector<std::string>{"start"} : tag.kinds,
                       is_person ? nullptr : tag.use,
                       tag.node,
                       is_person ? "" : tag.title,
                       level_.title_of(tag.node),
                       is_person ? Properties{} : node.extras};
        std::erase_if(place.properties, [](const auto& extra) { return letters_of(extra.first) == "kind"; });
        if (const auto floors = floors_.find(row); floors != floors_.end()) {
            const double lowest =
                std::ranges::min(floors->second, {}, [](const Site* site) { return site->point.z; })->point.z;
            const Site& site = *std::ranges::max(floors->second, {}, [lowest](const Site* each) {
                return each->point.z < lowest + 1.5 ? each->room : -1;
            });
            Box floor = square_round(site.point, std::max(site.room, 1.0));
            for (const Site* each : floors->second) {
                floor.add(each->point.z < lowest + 1.5 ? each->point : site.point);
            }
            add(std::move(place), {site.point, site.polygon}, floor, row);
        } else if (const std::optional<Parts::Spot> spot = spot_by(tag)) {
            const bool is_a_lawn = tag.box.size().z < 1 && flat_length_of(spot->point - tag.box.foot()) < 0.01;
            add(std::move(place), *spot,
                square_round(spot->point, is_a_lawn ? std::min(tag.box.size().x, tag.box.size().y) / 2 : 0), row);
        } else {
            tags_.left_out.push_back(
                fmt::format("{}, as people can reach no ground within {} m of it", place.title, furthest_shift));
        }
    }

    void add_stand_ins(const Names& names) {
        const std::vector<const Site*> sites = sites_to_live_on(parts_, result.part, used_);
        double area = 0;
        std::ranges::for_each(sites, [&area](const Site* site) { area += site->area; });
        if (area < 4 || parts_.area_of(result.part) == 0) {
            level_.fail("this level has no ground to walk on; it needs floors that face up along y, with 1.8 m above "
                        "them, and if it is not in metres, --unit");
        }
        double phase = 0;
        for (const Names::Use& use : names.uses) {
            phase += 1 / static_cast<double>(names.uses.size() + 1);
            const std::size_t wanted =
                std::ranges::count(result.places, &use, &NewPlace::use) > 0 ? 0 : count_stand_ins(use, area);
            const std::vector<const Site*> good = suited_to(use, wanted, sites);
            for (std::size_t i = 0; i < wanted; ++i) {
                const double share = (static_cast<double>(i) + phase) / static_cast<double>(wanted);
                const Site& site = *good[static_cast<std::size_t>(share * static_cast<double>(good.size()))];
                add(stand_in_for(use, i), {site.point, site.polygon},
                    square_round(site.point, use.indoors ? 0 : std::min(site.room, 4.0)), std::nullopt);
            }
        }
    }

    /// Gives the places their keys, and then what refers to those.
    void finish() {
        settle_keys(result.places);
        std::set<std::string> taken{"outdoors"};
        for (const Polygon& polygon : parts_.ground().polygons) {
            if (polygon.building && !result.areas.contains(*polygon.building)) {
                const auto place = places_.find(*polygon.building);
                result.areas[*polygon.building] =
                    unique_key(place != places_.end() ? result.places[place->second].key : "building", taken);
            }
        }
        std::map<std::size_t, std::map<std::string, std::vector<std::string>>> slots;
        taken.clear();
        for (std::size_t row = 0; row < tags_.all.size(); ++row) {
            if (const Tag& tag = tags_.all[row]; tag.type == Tag::Type::person && places_.contains(row)) {
                add_person(tag, result.places[places_.at(row)].key, taken);
            } else if (const std::optional<std::size_t> owner =
                           tag.type == Tag::Type::slot ? owner_of(tag) : std::nullopt) {
                slots[*owner][tag.kinds.empty() ? "any" : tag.kinds.front()].push_back(slot_text(tag));
                ++result.slots;
            }
        }
        for (std::size_t row = 0; row < result.places.size(); ++row) {
            Keys lists;
            for (const auto& [name, list] : slots[row]) {
                lists[name] = fmt::format("[{}]", fmt::join(list, ", "));
            }
            if (!lists.empty()) {
                result.places[row].keys["slots"] = toml_table(lists);
            }
            if (const std::optional<std::size_t> building = building_at(spots_[row].polygon)) {
                result.places[row].keys["area"] = toml_text(result.areas.at(*building));
            }
        }
        result.buildings = floors_.size();
        result.span = used_.size().x + used_.size().y;
    }

    Placed result;

private:
    std::optional<std::size_t> building_at(std::size_t polygon) const {
        return parts_.ground().polygons[polygon].building;
    }

    /// Returns the reachable ground that is nearest to the tag's door, or else to its foot.
    std::optional<Parts::Spot> spot_by(const Tag& tag) const {
        const auto door = std::ranges::find_if(tags_.all, [&](const Tag& each) {
            return each.type == Tag::Type::door && each.within && &tags_.all[*each.within] == &tag;
        });
        return parts_.nearest(tag.box, (door != tags_.all.end() ? *door : tag).box.foot(), furthest_shift,
                              [this](const Parts::Spot& spot) { return parts_.part_of(spot.polygon) == result.part; });
    }

    /// People spread over `room`, if it is at least 2 m wide.
    void add(NewPlace place, const Parts::Spot& spot, const Box& room, std::optional<std::size_t> tag) {
        place.where = "position = " + point_text(spot.point);
        if (room.width() > 1.99) {
            const Vec low = rounded(room.low);
            const Vec high = rounded(room.high);
            place.where += fmt::format(", bounds = [{}, {}, {}, {}]", low.x, low.y, high.x, high.y);
        }
        if (tag) {
            places_[*tag] = result.places.size();
        }
        used_.add(spot.point);
        spots_.push_back(spot);
        result.places.push_back(std::move(place));
    }

    /// Returns the best sites for stand-ins, of which there are enough. An indoor kind goes under a roof, or else by a
    /// wall, and any other in the open. They keep away from other places, and out of their buildings.
    std::vector<const Site*> suited_to(const Names::Use& use, std::size_t wanted,
                                       const std::vector<const Site*>& sites) const {
        const auto rank_of = [&](const Site* site) {
            if (building_at(site->polygon) || std::ranges::any_of(spots_, [site](const Parts::Spot& spot) {
                    return length_of(spot.point - site->point) < 3;
                })) {
                return 0;
            }
            if (use.indoors) {
                return (site->room >= 0.6 ? 2 : 1) + (site->room >= 0.6 && site->room < 1.5 ? 1 : 0) +
                       (site->room >= 0.6 && site->is_roofed ? 2 : 0);
            }
            return 1 + static_cast<int>(std::min(site->room, 3.0)) + (site->room >= 2 && !site->is_roofed ? 3 : 0);
        };
        std::map<int, std::size_t, std::greater<>> counts;
        std::vector<int> ranks;
        for (const Site* site : wanted > 0 ? sites : std::span<const Site* const>{}) {
            ++counts[ranks.emplace_back(rank_of(site))];
        }
        // Each needs several sites to itself, or they would stand in a heap.
        std::size_t count = 0;
        const auto least =
            std::ranges::find_if(counts, [&](const auto& each) { return (count += each.second) >= 12 * wanted; });
        std::vector<const Site*> good;
        for (std::size_t i = 0; i < ranks.size(); ++i) {
            if (least == counts.end() || ranks[i] >= least->first) {
                good.push_back(sites[i]);
            }
        }
        return good;
    }

    /// Returns the place among the slot's ancestors, or else the nearest within 5 m.
    std::optional<std::size_t> owner_of(const Tag& slot) {
        std::optional<std::size_t> owner;
        std::pair least(5.0, 0.0);
        for (const auto& [row, place] : places_) {
            const Tag& tag = tags_.all[row];
            if (const std::pair own(slot.within == row ? -1 : tag.box.gap_to(slot.box), tag.box.width());
                tag.type == Tag::Type::place && own < least) {
                least = own;
                owner = place;
            }
        }
        if (!owner) {
            tags_.left_out.push_back(
                fmt::format("{} as a slot, since no place is within 5 m of it", level_.title_of(slot.node)));
        }
        return owner;
    }

    std::string slot_text(const Tag& slot) const {
        const Node& node = level_.nodes[slot.node];
        Keys keys{{"position", point_text(slot.box.foot())}};
        if (node.facing) {
            keys["facing"] = fmt::format("{}", *node.facing);
        }
        if (!node.name.empty()) {
            keys["anchor"] = toml_text(short_name(node.name));
        }
        return toml_table(keys);
    }

    /// Returns the tag of the place whose node has that name, or whose parts have it without their last words.
    std::optional<std::size_t> tag_called(const std::string& name) const {
        auto found = std::ranges::find_if(tags_.all, [&](const Tag& tag) {
            return tag.type == Tag::Type::place && level_.nodes[tag.node].name == name;
        });
        if (found == tags_.all.end()) {
            // A kind's own name stands for any place of that kind.
            found = std::ranges::find_if(tags_.all, [&](const Tag& tag) {
                return tag.type == Tag::Type::place && tag.key == key_for(name) &&
                       std::ranges::count(tag.kinds, name) == 0;
            });
        }
        return found != tags_.all.end() ? std::optional(static_cast<std::size_t>(found - tags_.all.begin()))
                                        : std::nullopt;
    }

    void add_person(const Tag& tag, const std::string& start, std::set<std::string>& taken) {
        const Node& node = level_.nodes[tag.node];
        Keys keys{{"role", R"("resident")"}, {"home", R"("house")"}, {"start", toml_text(start)}, {"unique", "true"}};
        for (const char* key : {"role", "name", "family", "home", "work"}) {
            if (const Property* extra = extra_of(node, key)) {
                keys[key] = toml_text(extra->value);
            }
        }
        for (const char* key : {"home", "work"}) {
            const Property* extra = extra_of(node, key);
            const std::optional<std::size_t> named = extra != nullptr ? tag_called(extra->value) : std::nullopt;
            if (named && places_.contains(*named)) {
                keys[key] = toml_text(result.places[places_.at(*named)].key);
            } else if (named) {
                tags_.left_out.push_back(fmt::format("the {} of {}, since {} is left out", key,
                                                     level_.title_of(tag.node), shown(extra->value)));
                keys[key] = key == std::string_view("home") ? R"("house")" : R"("workplace")";
            }
        }
        result.people += fmt::format("{} = {}\n", toml_key(unique_key(tag.key.empty() ? "person" : tag.key, taken)),
                                     toml_table(keys));
        result.named_people.insert(tag.node);
    }

    const Level& level_;
    const Parts& parts_;
    Tags& tags_;
    std::map<std::size_t, std::vector<const Site*>> floors_; ///< The reachable sites in each building, by tag.
    std::map<std::size_t, std::size_t> places_;              ///< The row in `result.places`, by tag.
    std::vector<Parts::Spot> spots_;                         ///< Where each place is.
    Box used_;
};

} // namespace

Placed place_all(const Level& level, const Names& names, const Parts& parts, Tags& tags) {
    Placer placer(level, parts, tags);
    for (std::size_t row = 0; row < tags.all.size(); ++row) {
        if (tags.all[row].type == Tag::Type::place || tags.all[row].type == Tag::Type::person) {
            placer.add_place(row);
        }
    }
    placer.add_stand_ins(names);
    placer.finish();
    return std::move(placer.result);
}

} // namespace populace::tools::level

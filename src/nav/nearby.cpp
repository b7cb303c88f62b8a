// Builds the trees of `Nearby`, and keeps them up to date as places come and go. A kind's places are its members.

#include "nav/nearby.hpp"

#include "core/limits.hpp"

#include <bit>
#include <set>

namespace populace::nav {
namespace {

/// Returns the lowest price of each item that any of the members sets a price for.
std::vector<Nearby::Pricing> prices_among(const Map& map, std::span<const Nearby::Member> members) {
    std::vector<Nearby::Pricing> prices;
    for (const Nearby::Member& member : members) {
        for (const auto& [item, price] : map.fitting_of(member.place).belongings.prices) {
            const auto found = std::ranges::find(prices, item, &Nearby::Pricing::item);
            Nearby::Pricing& pricing =
                found != prices.end() ? *found : prices.emplace_back(Nearby::Pricing{item, price});
            pricing.least = std::min(pricing.least, price);
            ++pricing.places;
        }
    }
    return prices;
}

/// Returns, for each area, the area that represents its building. Doors join areas into one building unless they lead
/// outdoors.
Table<AreaId, AreaId> buildings_of(const Map& map) {
    Table<AreaId, AreaId> buildings(map.areas.size());
    for (const AreaId area : buildings.ids()) {
        buildings[area] = area;
    }
    const auto root_of = [&buildings](AreaId area) {
        while (buildings[area] != area) {
            area = buildings[area] = buildings[buildings[area]];
        }
        return area;
    };
    for (const Door& door : map.doors) {
        if (!door.gone && door.areas[0] != outdoors && door.areas[1] != outdoors) {
            const AreaId root = root_of(door.areas[0]);
            buildings[root_of(door.areas[1])] = root;
        }
    }
    for (const AreaId area : buildings.ids()) {
        buildings[area] = root_of(area);
    }
    return buildings;
}

/// Returns the areas of the buildings that have members, and the keys to the locked doors that lead into those areas.
Nearby::Premises premises_of(const Map& map, const Table<AreaId, AreaId>& buildings,
                             std::span<const Nearby::Member> members) {
    if (map.areas.size() == 1) {
        return {};
    }
    Table<AreaId, std::uint8_t> has_member(buildings.size());
    for (const Nearby::Member& member : members) {
        const AreaId area = map.places[member.place].area;
        has_member[buildings[area]] = area != outdoors ? 1 : 0;
    }
    Nearby::Premises premises;
    for (const AreaId area : buildings.ids()) {
        if (has_member[buildings[area]] != 0) {
            premises.areas.push_back(area);
        }
    }
    std::set<std::size_t> items;
    std::set<ArchetypeId> holders;
    for (const Door& door : map.doors) {
        if (door.lock && !door.gone && has_member[buildings[door.areas[1]]] != 0) {
            items.insert(door.lock->items.begin(), door.lock->items.end());
            holders.insert(door.lock->holders.begin(), door.lock->holders.end());
        }
    }
    premises.key_items.assign(items.begin(), items.end());
    premises.key_holders.assign(holders.begin(), holders.end());
    return premises;
}

auto order_of(const Nearby::Member& member) { return std::pair(member.rank, member.place); }

} // namespace

std::vector<PlaceId> along_the_curve(const Map& map, std::vector<PlaceId> places) {
    std::vector<std::pair<std::uint64_t, PlaceId>> keyed;
    keyed.reserve(places.size());
    for (const PlaceId place : places) {
        keyed.emplace_back(curve_position(map.places[place].position), place);
    }
    std::sort(keyed.begin(), keyed.end());
    keyed.erase(std::unique(keyed.begin(), keyed.end()), keyed.end());
    places.clear();
    for (const auto& [position, place] : keyed) {
        places.push_back(place);
    }
    return places;
}

Array<Bounds> boxes_round(const Nearby::Tree& tree) {
    constexpr auto far = static_cast<float>(4 * limits::coordinate);
    constexpr std::size_t leaf_size = Nearby::Tree::leaf_size;
    const std::size_t leaves = std::bit_ceil((tree.members.size() + leaf_size - 1) / leaf_size);
    Array<Bounds> boxes(2 * leaves, {far, far, -far, -far});
    const auto widen = [](Bounds& box, const Bounds& by) {
        box = {std::min(box.x0, by.x0), std::min(box.y0, by.y0), std::max(box.x1, by.x1), std::max(box.y1, by.y1)};
    };
    for (std::size_t i = 0; i < tree.members.size(); ++i) {
        const Point point = tree.members[i].point;
        widen(boxes[leaves + (i / leaf_size)], {point.x, point.y, point.x, point.y});
    }
    for (std::size_t node = boxes.size() - 1; node > 1; --node) {
        widen(boxes[node / 2], boxes[node]);
    }
    return boxes;
}

Nearby::Nearby(const Map& map, const Table<PlaceId, NavPoint>& nav_points)
    : columns_(map.kinds.size()), has_owned_(map.kinds.size()) {
    ranks_.reserve(map.places.capacity());
    columns_of_.reserve(map.places.capacity());
    columns_of_.resize(map.places.size());
    for (const NavPoint& nav_point : nav_points) {
        ranks_.add(curve_position(nav_point.point));
    }
    for (const KindId kind : map.kinds.ids()) {
        if (!map.kinds[kind].sought) {
            continue;
        }
        columns_[kind] = static_cast<std::uint16_t>(trees_.size());
        Tree& tree = trees_.emplace_back();
        tree.kind = kind;
        for (const PlaceId place : map.kinds[kind].places) {
            const Admission& admission = map.admissions[place];
            if (!admission.gone && admission.owned) {
                has_owned_[kind] = 1;
            } else if (!admission.gone) {
                tree.members.push_back({place, nav_points[place].point, ranks_[place]});
                columns_of_[place] |= bit_of(columns_[kind]);
            }
        }
        std::ranges::sort(tree.members, {}, order_of);
        reserve_for_edits(tree.members);
        tree.boxes = boxes_round(tree);
        tree.prices = prices_among(map, tree.members);
    }
    find_premises(map);
}

void Nearby::find_premises(const Map& map) {
    // Premises matter only where something is locked.
    if (!map.has_locks) {
        return;
    }
    const Table<AreaId, AreaId> buildings = buildings_of(map);
    for (Tree& tree : trees_) {
        tree.premises = premises_of(map, buildings, tree.members);
    }
}

std::vector<std::size_t> Nearby::refile(const Map& map, const Table<PlaceId, NavPoint>& nav_points,
                                        std::span<const PlaceId> places) {
    ranks_.resize(map.places.size());
    columns_of_.resize(map.places.size());
    std::vector<std::size_t> columns;
    for (Tree& tree : trees_) {
        const std::vector<PlaceId>& all = map.kinds[tree.kind].places;
        const auto is_of_kind = [&all](PlaceId place) { return std::ranges::binary_search(all, place); };
        if (std::ranges::none_of(places, is_of_kind)) {
            continue;
        }
        std::erase_if(tree.members,
                      [places](const Member& member) { return std::ranges::binary_search(places, member.place); });
        const auto stayed = std::ssize(tree.members);
        for (const PlaceId place : places) {
            if (is_of_kind(place) && !map.admissions[place].gone && !map.admissions[place].owned) {
                tree.members.push_back({place, nav_points[place].point, curve_position(nav_points[place].point)});
                columns_of_[place] |= bit_of(columns_[tree.kind]);
            }
        }
        std::ranges::sort(tree.members.begin() + stayed, tree.members.end(), {}, order_of);
        std::ranges::inplace_merge(tree.members, tree.members.begin() + stayed, {}, order_of);
        tree.boxes = boxes_round(tree);
        const auto has_prices = [&map](PlaceId place) { return !map.fitting_of(place).belongings.prices.empty(); };
        if (std::ranges::any_of(places, has_prices)) {
            tree.prices = prices_among(map, tree.members);
        }
        has_owned_[tree.kind] =
            std::ranges::any_of(
                all, [&map](PlaceId place) { return map.admissions[place].owned && !map.admissions[place].gone; })
                ? 1
                : 0;
        columns.push_back(columns_[tree.kind]);
    }
    for (const PlaceId place : places) {
        ranks_[place] = curve_position(nav_points[place].point);
    }
    if (std::ranges::any_of(places, [&map](PlaceId place) { return map.places[place].area != outdoors; })) {
        find_premises(map);
    }
    return columns;
}

std::optional<std::size_t> Nearby::find_member(KindId kind, PlaceId place) const {
    const Array<Member>& all = tree(kind).members;
    const auto found = std::ranges::lower_bound(all, std::pair(ranks_[place], place), {}, order_of);
    return found != all.end() && found->place == place ? std::optional(static_cast<std::size_t>(found - all.begin()))
                                                       : std::nullopt;
}

} // namespace populace::nav

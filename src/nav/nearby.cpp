// Builds `Nearby`: for each place, the few nearest places of each kind that people seek, and for each such kind a tree
// of bounding boxes over its places, which are its members. The navigator does this at load and whenever places change.
// One Dijkstra search for each kind finds the members nearest to every node of the lane graph. Members on the same edge
// or floor as the starting place need no node, so `DirectSearch` finds those. Lengths are in centimetres.

#include "nav/nearby.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <bit>
#include <functional>
#include <queue>
#include <tuple>

namespace populace::nav {
namespace {

/// Keeps the nearest few of the places that are offered to it, nearest first and each at most once.
struct Shortlist {
    std::array<Reach, Nearby::count> items;

    bool has(PlaceId place) const { return std::ranges::find(items, place, &Reach::place) != items.end(); }
    Length worst() const { return items.back().way; }

    void offer(Reach reach) {
        const auto before = [](const Reach& a, const Reach& b) {
            return std::tie(a.way, a.place) < std::tie(b.way, b.place);
        };
        // The offer replaces the entry for the same place if there is one, and otherwise the last entry.
        auto slot =
            std::find_if(items.begin(), items.end() - 1, [&](const Reach& item) { return item.place == reach.place; });
        if (reach.way >= unreachable || !before(reach, *slot)) {
            return;
        }
        for (*slot = reach; slot != items.begin() && before(*slot, *(slot - 1)); --slot) {
            std::iter_swap(slot, slot - 1);
        }
    }
};

/// Returns the nearest members to each node. It is one search from all the members at once, in which each node admits
/// the first few that reach it.
Table<NodeId, Shortlist> nearest_to_nodes(const LaneGraph& graph, const Table<PlaceId, NavPoint>& nav_points,
                                          std::span<const Nearby::Member> members) {
    Table<NodeId, Shortlist> lists(graph.nodes().size());
    using Item = std::tuple<Length, PlaceId, NodeId>;
    std::priority_queue<Item, std::vector<Item>, std::greater<>> queue;
    const auto wanted = [&lists](NodeId node, PlaceId place) {
        return !lists[node].items.back().place && !lists[node].has(place);
    };
    for (const Nearby::Member& member : members) {
        graph.each_exit(nav_points[member.place],
                        [&](NodeId node, Length way) { queue.emplace(way, member.place, node); });
    }
    while (!queue.empty()) {
        const auto [way, place, node] = queue.top();
        queue.pop();
        if (way >= unreachable || !wanted(node, place)) {
            continue;
        }
        lists[node].offer({place, way});
        for (const Link& link : graph.links(node)) {
            if (wanted(link.node, place)) {
                queue.emplace(way + link.length, place, link.node);
            }
        }
    }
    return lists;
}

/// Returns the bounding box of each node of the tree. A node without members gets an inside-out box.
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

/// Finds the nearest of the members that share an edge or an open floor with a point, and so are reached without
/// passing a node.
class DirectSearch {
public:
    DirectSearch(const Table<PlaceId, NavPoint>& nav_points, std::span<const Nearby::Member> members)
        : nav_points_(nav_points) {
        std::vector<std::pair<std::uint64_t, std::size_t>> order;
        order.reserve(members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
            order.emplace_back(ground_of(nav_points[members[i].place]), i);
        }
        std::ranges::sort(order);
        for (const auto& [ground, member] : order) {
            grounds_.push_back(ground);
            tree_.members.push_back(members[member]);
        }
        tree_.boxes = boxes_round(tree_);
    }

    /// Offers the list those members. If there are many, a tree of boxes skips the ones that are too far away.
    void offer(const NavPoint& from, Shortlist& list) const {
        const auto same = std::ranges::equal_range(grounds_, ground_of(from));
        const Span shared{static_cast<std::size_t>(same.begin() - grounds_.begin()),
                          static_cast<std::size_t>(same.end() - grounds_.begin())};
        if (same.size() <= 4 * Nearby::Tree::leaf_size) {
            offer_each(from, shared, list);
        } else {
            offer_under(1, {0, tree_.boxes.size() / 2 * Nearby::Tree::leaf_size}, shared, from, list);
        }
    }

private:
    /// A half-open range of members.
    using Span = std::array<std::size_t, 2>;

    /// Returns a key that is equal for points on the same edge or the same open floor.
    static std::uint64_t ground_of(const NavPoint& nav_point) {
        return nav_point.edge ? nav_point.edge.index : bit(32) + nav_point.area.index;
    }

    void offer_each(const NavPoint& from, Span members, Shortlist& list) const {
        for (std::size_t i = members[0]; i < members[1]; ++i) {
            const PlaceId place = tree_.members[i].place;
            list.offer({place, LaneGraph::direct(from, nav_points_[place])});
        }
    }

    /// Offers the members under a node of the tree, nearer child first. `under` is the range that the node covers, and
    /// `shared` is the range that is on the same edge or floor as `from`.
    void offer_under(std::size_t node, Span under, Span shared, const NavPoint& from, Shortlist& list) const {
        const Span both{std::max(under[0], shared[0]), std::min(under[1], shared[1])};
        if (both[0] >= both[1] || tree_.way_to(node, from.point) >= list.worst()) {
            return;
        }
        if (tree_.is_leaf(node)) {
            offer_each(from, both, list);
            return;
        }
        const std::array<std::size_t, 3> ends{under[0], (under[0] + under[1]) / 2, under[1]};
        const std::size_t nearer =
            tree_.way_to((2 * node) + 1, from.point) < tree_.way_to(2 * node, from.point) ? 1 : 0;
        for (const std::size_t side : {nearer, 1 - nearer}) {
            offer_under((2 * node) + side, {ends.at(side), ends.at(side + 1)}, shared, from, list);
        }
    }

    const Table<PlaceId, NavPoint>& nav_points_;
    std::vector<std::uint64_t> grounds_; ///< `ground_of` each member of the tree, sorted.
    Nearby::Tree tree_;
};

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

Nearby::Nearby(const Map& map, const LaneGraph& graph, const Table<PlaceId, NavPoint>& nav_points, Report& report)
    : columns_(map.kinds.size()), has_owned_(map.kinds.size()), ranks_(map.places.size()),
      columns_of_(map.places.size()) {
    std::vector<PlaceId> all;
    all.reserve(map.places.size());
    for (const PlaceId place : map.places.ids()) {
        all.push_back(place);
    }
    std::uint32_t rank = 0;
    for (const PlaceId place : along_the_curve(map, std::move(all))) {
        ranks_[place] = rank++;
    }
    const Table<AreaId, AreaId> buildings = buildings_of(map);
    for (const KindId kind : map.kinds.ids()) {
        if (!map.kinds[kind].sought) {
            continue;
        }
        columns_[kind] = static_cast<std::uint16_t>(trees_.size());
        Array<Member>& members = trees_.emplace_back().members;
        for (const PlaceId place : map.kinds[kind].places) {
            const Admission& admission = map.admissions[place];
            if (!admission.gone && admission.owned) {
                has_owned_[kind] = 1;
            } else if (!admission.gone) {
                members.push_back({place, ranks_[place], map.places[place].position});
                columns_of_[place] |= bit_of(columns_[kind]);
            }
        }
        std::ranges::sort(members, {}, &Member::rank);
        trees_.back().boxes = boxes_round(trees_.back());
        trees_.back().prices = prices_among(map, members);
        trees_.back().premises = premises_of(map, buildings, members);
    }
    if (const std::uint64_t wanted = std::uint64_t{map.places.size()} * trees_.size();
        wanted > limits::nearby_entries) {
        report.error({0, 1, 1}, cat("places x kinds that activities go to comes to ", wanted, "; keep it within ",
                                    limits::nearby_entries));
        return;
    }
    const std::size_t cells = map.places.size() * trees_.size();
    first_.resize(cells);
    others_.resize(cells * (count - 1));
    for (std::size_t column = 0; column < trees_.size(); ++column) {
        fill_column(column, graph, nav_points);
    }
}

/// Fills in the nearest members of one kind for every place.
void Nearby::fill_column(std::size_t column, const LaneGraph& graph, const Table<PlaceId, NavPoint>& nav_points) {
    const Table<NodeId, Shortlist> by_node = nearest_to_nodes(graph, nav_points, trees_[column].members);
    const DirectSearch direct(nav_points, trees_[column].members);
    for (const PlaceId from : nav_points.ids()) {
        Shortlist list;
        graph.each_exit(nav_points[from], [&](NodeId node, Length way) {
            for (const Reach& reach : by_node[node].items) {
                if (reach.place && LaneGraph::direct(nav_points[from], nav_points[reach.place]) == unreachable) {
                    list.offer({reach.place, way + reach.way});
                }
            }
        });
        direct.offer(nav_points[from], list);
        const std::size_t cell = (from.index * trees_.size()) + column;
        first_[cell] = list.items.front();
        std::copy(list.items.begin() + 1, list.items.end(), &others_[cell * (count - 1)]);
    }
}

std::optional<std::size_t> Nearby::find_member(KindId kind, PlaceId place) const {
    const Array<Member>& all = tree(kind).members;
    const auto found = std::ranges::lower_bound(all, ranks_[place], {}, &Member::rank);
    return found != all.end() && found->place == place ? std::optional(static_cast<std::size_t>(found - all.begin()))
                                                       : std::nullopt;
}

} // namespace populace::nav

// `Doorways` lets the navigator tell cheaply whether locked doors affect a walk. Doors cut the lane graph into zones,
// and a spanning forest joins the zones through those doors. A door of the forest that is on no loop is the only way
// between its sides, so if it is locked the walk is impossible. A door on a loop can at most force a detour. A lock
// bars only the way in, from a door's first side to its second.

#include "nav/doorways.hpp"

namespace populace::nav {
namespace {

constexpr std::uint32_t no_zone = UINT32_MAX;

} // namespace

Doorways::Doorways(const Map& map, const LaneGraph& graph) : map_(&map) {
    for (std::uint32_t row = 0; row < map.doors.size(); ++row) {
        const Door& door = map.doors[row];
        for (std::size_t side = 0; side < (door.gone ? 0U : 2U); ++side) {
            sides_.push_back({door.areas.at(side), door.sides.at(side), row});
        }
    }
    std::ranges::stable_sort(sides_, {}, [](const Side& side) { return std::pair(side.area, side.point.x); });
    if (!sides_.empty()) {
        find_zones(graph);
        join_zones(graph);
    }
}

/// Flood-fills the graph without crossing doorways, and makes a zone of each part.
void Doorways::find_zones(const LaneGraph& graph) {
    zone_of_.assign(graph.nodes().size(), no_zone);
    std::vector<NodeId> pending;
    for (const NodeId seed : graph.nodes().ids()) {
        if (zone_of_[seed] != no_zone) {
            continue;
        }
        zone_of_[seed] = static_cast<std::uint32_t>(zones_.size());
        zones_.push_back({no_zone});
        for (pending.push_back(seed); !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            for (const Link& link : graph.links(node)) {
                if (zone_of_[link.node] == no_zone && !graph.door_of(link.edge)) {
                    zone_of_[link.node] = zone_of_[seed];
                    pending.push_back(link.node);
                }
            }
        }
    }
}

void Doorways::each_between(auto& zones, std::uint32_t from, std::uint32_t to, const auto& visit) {
    while (from != to && zones[from].depth + zones[to].depth > 0) {
        const bool leaving = zones[from].depth > zones[to].depth;
        std::uint32_t& deeper = leaving ? from : to;
        visit(zones[deeper], leaving);
        deeper = zones[deeper].parent;
    }
}

/// Builds the forest breadth first, so that it is shallow, and lists the doors that lie on loops.
void Doorways::join_zones(const LaneGraph& graph) {
    std::vector<std::vector<EdgeId>> doorways(zones_.size());
    for (const EdgeId id : graph.edges().ids()) {
        if (graph.door_of(id)) {
            doorways[zone_of_[graph.edges()[id].a]].push_back(id);
            doorways[zone_of_[graph.edges()[id].b]].push_back(id);
        }
    }
    std::vector<bool> passed(map_->doors.size());
    std::vector<std::uint32_t> queue;
    const auto pass = [&](std::uint32_t zone, EdgeId doorway) {
        const auto door = static_cast<std::uint32_t>(graph.door_of(doorway).value_or(0));
        const std::uint32_t inner = zone_of_[graph.edges()[doorway].b];
        const std::uint32_t other = inner == zone ? zone_of_[graph.edges()[doorway].a] : inner;
        if (zones_[other].parent == no_zone) {
            zones_[other] = {zone, zones_[zone].depth + 1, door, other == inner};
            queue.push_back(other);
        } else if (!passed[door]) {
            // This door closes a loop, which also holds every door of the forest between its two zones.
            loop_doors_.push_back(door);
            each_between(zones_, zone, other, [](Zone& each, bool /*leaving*/) { each.on_loop = true; });
        }
        passed[door] = true;
    };
    std::size_t next = 0;
    for (std::uint32_t root = 0; root < zones_.size(); ++root) {
        if (zones_[root].parent == no_zone) {
            zones_[root].parent = root;
            queue.push_back(root);
        }
        for (; next < queue.size(); ++next) {
            for (const EdgeId doorway : doorways[queue[next]]) {
                pass(queue[next], doorway);
            }
        }
    }
    for (const Zone& zone : zones_) {
        if (zone.on_loop) {
            loop_doors_.push_back(zone.door);
        }
    }
}

bool Doorways::cuts_off(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, const Walker& walker) const {
    if (zone_of_.empty()) {
        return false;
    }
    // Whoever stands in a doorway may go on through it, and can be reached from outside.
    const NodeId start = from.edge ? graph.edges()[from.edge].b : graph.node_of_floor(from.area);
    const NodeId end = to.edge ? graph.edges()[to.edge].a : graph.node_of_floor(to.area);
    bool barred = false;
    if (start && end) {
        each_between(zones_, zone_of_[start], zone_of_[end], [&](const Zone& zone, bool leaving) {
            barred = barred || (!zone.on_loop && zone.is_inner_side != leaving && walker.is_barred_by(zone.door));
        });
    }
    return barred;
}

bool Doorways::may_divert(const NavPoint& from, const NavPoint& to, Length way, const Walker& walker) const {
    // With more doors than this, it is quicker to follow the route.
    constexpr std::size_t few_doors = 64;
    // A door matters only if the straight lines by way of it fit within the walk's length, with a margin.
    return loop_doors_.size() > few_doors || std::ranges::any_of(loop_doors_, [&](std::uint32_t door) {
               const Point point = map_->doors[door].sides[0];
               return distance(from.point, point) + distance(point, to.point) <= (metres(way) * 1.02) + 1 &&
                      walker.is_barred_by(door);
           });
}

/// Spreads outward from the goal's area through the doors that would let the walker in, until it meets `from` or the
/// outdoors. If it reaches more areas than a building has, it returns true and leaves the answer to a search.
bool Doorways::may_enter(AreaId from, AreaId to, const Walker& walker) const {
    std::array<AreaId, 64> reached{to};
    std::size_t count = 1;
    for (std::size_t next = 0; next < count; ++next) {
        const AreaId area = reached.at(next);
        if (area == from || area == outdoors) {
            return true;
        }
        for (const Side& side : std::ranges::equal_range(sides_, area, {}, &Side::area)) {
            const std::array<AreaId, 2>& areas = map_->doors[side.door].areas;
            const AreaId other = areas[0] == area ? areas[1] : areas[0];
            if (std::ranges::count(reached, other) > 0 || (areas[1] == area && walker.is_barred_by(side.door))) {
                continue;
            }
            if (count == reached.size()) {
                return true;
            }
            reached.at(count++) = other;
        }
    }
    return false;
}

bool Doorways::has_door_within(const NavPoint& nav_point, double metres) const {
    auto side = std::ranges::lower_bound(sides_, std::pair(nav_point.area, nav_point.point.x - metres), {},
                                         [](const Side& each) { return std::pair(each.area, double{each.point.x}); });
    for (; side != sides_.end() && side->area == nav_point.area && side->point.x <= nav_point.point.x + metres;
         ++side) {
        if (distance(side->point, nav_point.point) < metres) {
            return true;
        }
    }
    return false;
}

bool is_barred(const LaneGraph& graph, const Walker& walker, const Route& route) {
    NodeId node = route.first;
    return std::ranges::any_of(route.edges, [&](EdgeId edge) {
        return is_barred(graph, walker, std::exchange(node, graph.edges()[edge].across_from(node)), edge);
    });
}

} // namespace populace::nav

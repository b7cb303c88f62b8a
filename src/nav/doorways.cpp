// `Doorways` lets the navigator tell cheaply whether locked doors affect a walk. Doors cut the ground into zones,
// and a spanning forest joins the zones through those doors. A door of the forest that is on no loop is the only way
// between its sides, so if it is locked the walk is impossible. A door on a loop can at most force a detour.

#include "nav/doorways.hpp"

namespace populace::nav {

Doorways::Doorways(const Ground& ground) : ground_(&ground) {
    if (!ground.map->has_locks) {
        return;
    }
    ground.each_doorway([&](const Edge& edge) {
        for (const NodeId side : {edge.a, edge.b}) {
            sides_.push_back({ground.graph.nodes()[side].area, edge.owner});
        }
    });
    std::ranges::sort(sides_, {}, &Side::area);
    zones_.resize(ground.zones.count(), {no_zone});
    join_zones();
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
void Doorways::join_zones() {
    const auto zone_of = [this](NodeId node) { return ground_->zones.zone_of(*ground_, Vertex(node)); };
    std::vector<std::pair<std::uint32_t, const Edge*>> doorways;
    ground_->each_doorway([&](const Edge& edge) {
        doorways.insert(doorways.end(), {{zone_of(edge.a), &edge}, {zone_of(edge.b), &edge}});
    });
    std::ranges::sort(doorways);
    std::vector<bool> passed(ground_->doorways.size());
    std::vector<std::uint32_t> queue;
    const auto pass = [&](std::uint32_t zone, const Edge& doorway) {
        const std::uint32_t door = doorway.owner;
        const std::uint32_t inner = zone_of(doorway.b);
        const std::uint32_t other = inner == zone ? zone_of(doorway.a) : inner;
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
            for (const auto& [zone, doorway] :
                 std::ranges::equal_range(doorways, queue[next], {}, [](const auto& each) { return each.first; })) {
                pass(zone, *doorway);
            }
        }
    }
    for (const Zone& zone : zones_) {
        if (zone.on_loop) {
            loop_doors_.push_back(zone.door);
        }
    }
}

bool Doorways::cuts_off(const NavPoint& from, const NavPoint& to, const Walker& walker) const {
    if (sides_.empty()) {
        return false;
    }
    // Whoever is within a doorway may go on through it, and can be reached from outside.
    std::uint32_t start = no_zone;

    const auto zone_of = [this](NodeId node) { return ground_->zones.zone_of(*ground_, Vertex(node)); };
    if (from.has_lane()) {
        ground_->graph.each_exit(from, [&](NodeId node, Length /*way*/) { start = zone_of(node); });
    } else {
        start = Surface(*ground_).zone_of(from);
    }
    const std::uint32_t end = Surface(*ground_).zone_of(to);
    const Zones& zones = ground_->zones;
    if (start == no_zone || end == no_zone || zones.component_of(start) != zones.component_of(end) ||
        zones.is_open(zones.component_of(start))) {
        return false;
    }
    bool barred = false;
    each_between(zones_, start, end, [&](const Zone& zone, bool leaving) {
        barred = barred || (!zone.on_loop && walker.is_barred_by(zone.door, zone.is_inner_side != leaving));
    });
    return barred;
}

bool Doorways::may_divert(const NavPoint& from, const NavPoint& to, Length way, const Walker& walker) const {
    // With more doors than this, it is quicker to follow the route.
    constexpr std::size_t few_doors = 64;
    // A door matters only if the straight lines by way of it fit within the walk's length, with a margin.
    return loop_doors_.size() > few_doors || std::ranges::any_of(loop_doors_, [&](std::uint32_t door) {
               const Point point = ground_->map->doors[door].sides[0];
               return distance(from.point, point) + distance(point, to.point) <= (metres(way) * 1.02) + 5 &&
                      (walker.is_barred_by(door, true) || walker.is_barred_by(door, false));
           });
}

/// Spreads outward from the goal's area through the doors that would let the walker in, until it meets `from` or the
/// outdoors. If it reaches more areas than a building has, it returns true and leaves the answer to a search.
bool Doorways::may_enter(AreaId from, AreaId to, const Walker& walker) const {
    std::array<AreaId, 64> reached{to};
    std::size_t count = 1;
    for (std::size_t next = 0; next < count; ++next) {
        const AreaId area = reached.at(next);
        if (area == from || area == outdoors || ground_->sources[area].tiles) {
            return true;
        }
        for (const Side& side : std::ranges::equal_range(sides_, area, {}, &Side::area)) {
            const Edge& doorway = ground_->graph.edges()[ground_->doorways[side.door]];
            const std::array areas{doorway.area, ground_->graph.nodes()[doorway.b].area};
            const AreaId other = areas[0] == area ? areas[1] : areas[0];
            if (std::ranges::count(reached, other) > 0 || walker.is_barred_by(side.door, areas[1] == area)) {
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

bool is_barred(const Ground& ground, const Walker& walker, Route route) {
    std::optional<TerrainId> terrain;
    return std::ranges::any_of(route, [&](const RoutePoint& each) {
        if (each.way != Way::polygon) {
            return each.is_door() && walker.is_barred_by(each.row, each.way == Way::door);
        }
        const std::optional<TerrainId> before = std::exchange(terrain, ground.mesh[PolygonId(each.row)].terrain);
        return before && before != terrain && walker.is_barred_from(*terrain);
    });
}

} // namespace populace::nav

// Chooses how to find a walk: directly along one edge or floor, over the lanes by the hub labels, or by a search of the
// whole ground. Where there are both lanes and a surface, people keep to the lanes as long as those are fairly direct.

#include "nav/router.hpp"

namespace populace::nav {
namespace {

bool is_on_the_graph(const NavPoint& nav_point) { return nav_point.has_lane() || nav_point.footing == Footing::floor; }

} // namespace

bool Router::keeps_to_lanes(const NavPoint& from, const NavPoint& to, Length way, Query& query) const {
    constexpr std::size_t few_gates = 48;
    // Any other walk has to be shorter than this many metres for people to take it.
    const double tempting = (metres(way) - 20) / 1.5;
    if (way >= unreachable || distance(from.point, to.point) >= tempting) {
        return way < unreachable;
    }
    if (ground_->gates.size() > few_gates) {
        return false;
    }
    // No walk over the surface is shorter than the ways to the nearest gate from its two ends.
    const LaneGraph& graph = ground_->graph;
    const auto least_from = [&](const NavPoint& end, double most, bool along_lanes) {
        double least = most;
        for (const NodeId gate : ground_->gates) {
            const Point point = graph.nodes()[gate].point;
            if (const double straight = (distance(end.point, point) * least_length_per_metre / 100) - 0.16;
                !along_lanes) {
                least = std::min(least, straight);
            } else if (straight < least) {
                const EdgeId edge = graph.links(gate).front().edge;
                const NavPoint there = graph.attach(point, edge, graph.edges()[edge].a == gate ? 0 : 1);
                const Length direct = LaneGraph::direct(end, there);
                least = std::min(least, metres(direct != unreachable ? direct : lanes_.length(end, there, query)));
            }
        }
        return least;
    };
    const double first_room = tempting - least_from(to, tempting, false);
    const double first = least_from(from, first_room, true);
    return first >= first_room || least_from(to, tempting - first, true) >= tempting - first;
}

bool Router::add_walk(const NavPoint& from, const NavPoint& to, const SearchRules& rules, Query& query,
                      RouteBuilder& route) const {
    // A search would go to an end of the lane and back, so the blockage counts only if it lies between the two.
    if (LaneGraph::direct(from, to) != unreachable && !blocks(rules.blockage, from.point, to.point)) {
        route.add_direct(from, to);
        return true;
    }
    ++query.work.routes;
    if (rules.walker == nullptr && rules.blockage.empty() && is_on_the_graph(from) && is_on_the_graph(to) &&
        (!ground_->has_surface || keeps_to_lanes(from, to, lanes_.length(from, to, query), query))) {
        return lanes_.trace(from, to, query, route);
    }
    Search search(*ground_, rules, query);
    if (!search.run(from, to)) {
        return false;
    }
    search.trace(route);
    return true;
}

bool Router::add_journey(const NavPoint& from, const NavPoint& to, const SearchRules& rules, Query& query,
                         RouteBuilder& route) const {
    const std::optional<NavPoint> exit = Search(*ground_, rules, query).find_frontier(from, to.point);
    // The way in is found backwards, where locks would bar the wrong direction.
    const std::optional<NavPoint> entry =
        exit ? Search(*ground_, {.radius = rules.radius}, query).find_frontier(to, exit->point) : std::nullopt;
    if (!entry || !add_walk(from, *exit, rules, query, route)) {
        return false;
    }
    route.add({entry->point, 0, 0, entry->area, Way::uncharted}, length_between(exit->point, entry->point));
    return add_walk(*entry, to, rules, query, route);
}

void Router::trace(const NavPoint& from, const NavPoint& to, const SearchRules& rules, Query& query) const {
    const Surface surface(*ground_);
    const Zones& zones = ground_->zones;
    RouteBuilder route(*ground_, query.route);
    route.start(from);
    query.traced.reset();
    bool is_journey = false;
    bool may_lead = true;
    if (ground_->has_surface || rules.walker != nullptr) {
        const std::array ends{surface.zone_of(from), surface.zone_of(to)};
        may_lead = surface.are_connected(from, to);
        is_journey =
            LaneGraph::direct(from, to) == unreachable &&
            (ends[0] == no_zone || ends[1] == no_zone || zones.component_of(ends[0]) != zones.component_of(ends[1]));
    }
    if (may_lead &&
        (is_journey ? add_journey(from, to, rules, query, route) : add_walk(from, to, rules, query, route))) {
        route.finish(to);
    } else {
        query.route.clear();
    }
}

void Router::trace_for(const NavPoint& from, const NavPoint& to, const Walker* walker, Query& query) const {
    const float radius = radius_of(walker);
    if (radius != radius_ || query.traced != std::array{from, to}) {
        trace(from, to, {.radius = radius}, query);
        query.traced = radius == radius_ ? std::optional(std::array{from, to}) : std::nullopt;
    }
    if (walker == nullptr || !is_barred(*ground_, *walker, query.route) || doorways_.cuts_off(from, to, *walker) ||
        !doorways_.may_enter(from.area, to.area, *walker)) {
        return;
    }
    trace(from, to, {walker, radius}, query);
    if (query.route.empty()) {
        trace(from, to, {.radius = radius}, query);
    }
}

Length Router::length_on_surface(const NavPoint& from, const NavPoint& to, float radius, Query& query) const {
    if (const Length way = is_on_the_graph(from) && is_on_the_graph(to) ? lanes_.length(from, to, query) : unreachable;
        keeps_to_lanes(from, to, way, query)) {
        return way;
    }
    std::optional<Length>& known = query.cached_length(from, to, radius);
    if (!known) {
        trace(from, to, {.radius = radius}, query);
        known = length_of(query.route);
    }
    return *known;
}

Length Router::length_for(const NavPoint& from, const NavPoint& to, Length open, const Walker& walker,
                          Query& query) const {
    if (open >= unreachable || LaneGraph::direct(from, to) != unreachable) {
        return open;
    }
    if (doorways_.cuts_off(from, to, walker)) {
        return unreachable;
    }
    const float radius = radius_of(&walker);
    if (radius != radius_) {
        open = length_on_surface(from, to, radius, query);
    }
    const Map& map = *ground_->map;
    const bool may_meet_any =
        ground_->has_surface &&
        (ground_->mesh.is_streamed() ||
         std::ranges::any_of(map.terrains, [](const Terrain& terrain) { return terrain.lock.has_value(); }));
    if (!map.has_locks || open >= unreachable || (!may_meet_any && !doorways_.may_divert(from, to, open, walker))) {
        return open;
    }
    // A search for a room that the walker cannot enter would go through the whole map.
    if (!doorways_.may_enter(from.area, to.area, walker)) {
        return unreachable;
    }
    trace(from, to, {.radius = radius}, query);
    if (!is_barred(*ground_, walker, query.route)) {
        return open;
    }
    trace(from, to, {&walker, radius}, query);
    return length_of(query.route);
}

} // namespace populace::nav

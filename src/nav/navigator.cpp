// `Navigator` answers the simulation's questions about walks: how long they are, which way they go, and where someone
// is along one. It tries the cheapest method first: a direct walk on one edge or floor, then the hub labels
// (precomputed distances), and then A*. Walks are first found with every door open, and are searched again for a
// particular `Walker` only if a locked door may be in the way. Lengths are in centimetres.

#include "nav/navigator.hpp"

#include "core/text.hpp"

namespace populace::nav {

Navigator::Navigator(const Map& map, bool inhabited, Report& report)
    : map_(&map), surface_(map, report), doorways_(map, graph()), inhabited_(inhabited) {
    // Hub labels are computed once, so they cannot be used on a map where buildings close edges during play.
    if (inhabited && !report.failed() && !map.has_footprints()) {
        Query query(graph());
        labels_ = HubLabels(graph(), query);
    }
    find_places(report);
    warn_of_islands(report);
}

void Navigator::find_places(Report& report) {
    nav_points_.clear();
    nav_points_.reserve(map_->places.size());
    for (const Place& place : map_->places) {
        nav_points_.add(graph().attach(place.position, place.area));
    }
    if (inhabited_ && !report.failed()) {
        nearby_ = Nearby(*map_, graph(), nav_points_, report);
    }
}

/// Warns of each place that is not connected to the part of the graph that has the most places.
void Navigator::warn_of_islands(Report& report) const {
    std::map<std::uint32_t, std::size_t> sizes;
    for (const NavPoint& nav_point : nav_points_) {
        ++sizes[graph().component(nav_point)];
    }
    if (sizes.size() < 2) {
        return;
    }
    const std::uint32_t mainland =
        std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; })->first;
    for (const PlaceId id : nav_points_.ids()) {
        if (graph().component(nav_points_[id]) != mainland && !map_->admissions[id].gone &&
            !map_->places[id].meant_unreachable) {
            const Place& place = map_->places[id];
            report.warn(place.where, cat(in_quotes(place.name), " cannot be reached from most other places; ",
                                         graph().is_walled(place.area) ? "open a way to it in the map's rows"
                                                                       : "join its lane to another at a shared point",
                                         ", or add a door"));
        }
    }
}

Point Navigator::point(Location location) const {
    const Point middle = nav_points_[location.place].point;
    if (!map_->admissions[location.place].bounded) {
        return middle;
    }
    const Place& place = map_->places[location.place];
    if (location.y == Location::on_slot) {
        const Point offset = *map_->fittings[place.fitting].slots[location.x].offset;
        return {middle.x + offset.x, middle.y + offset.y, middle.z + offset.z};
    }
    const auto across = [](float from, float to, std::uint16_t share) {
        return from + ((to - from) * static_cast<float>(share) / UINT16_MAX);
    };
    return {across(place.bounds.x0, place.bounds.x1, location.x), across(place.bounds.y0, place.bounds.y1, location.y),
            middle.z};
}

NavPoint Navigator::nav_point(Location location) const {
    NavPoint nav_point = nav_points_[location.place];
    if (map_->admissions[location.place].bounded) {
        nav_point.point = point(location);
        nav_point.spur = nav_point.edge ? length_between(nav_point.point, graph().lane_point(nav_point)) : 0;
        // On a grid the point gets its own way onto the graph, so that nobody has to walk by way of the place's middle.
        if (graph().is_walled(nav_point.area) && !is_blocked(map_->grid, nav_point.point)) {
            const NavPoint own = graph().attach(nav_point.point, nav_point.area);
            return graph().component(own) == graph().component(nav_point) ? own : nav_point;
        }
    }
    return nav_point;
}

Length Navigator::length(const NavPoint& from, const NavPoint& to, Query& query) const {
    if (const Length direct = LaneGraph::direct(from, to); direct != unreachable) {
        return direct;
    }
    ++query.work.lengths;
    const std::optional<Length> known = labels_.length(graph(), from, to, query);
    return known ? *known : search_length(graph(), from, to, query);
}

Length Navigator::length_past_locks(const NavPoint& from, const NavPoint& to, Length unlocked, const Walker& walker,
                                    Query& query) const {
    if (unlocked >= unreachable || LaneGraph::direct(from, to) != unreachable) {
        return unlocked;
    }
    if (doorways_.cuts_off(graph(), from, to, walker)) {
        return unreachable;
    }
    if (!doorways_.may_divert(from, to, unlocked, walker)) {
        return unlocked;
    }
    // A search for a room that the walker cannot enter would go through the whole map.
    if (!doorways_.may_enter(from.area, to.area, walker)) {
        return unreachable;
    }
    if (const std::optional<Route> open = needs_search(unlocked) ? std::nullopt : open_route(from, to, query);
        open && !is_barred(graph(), walker, *open)) {
        return unlocked;
    }
    return search_length(graph(), from, to, query, &walker);
}

/// Returns the shortest walk with every door open, if there is any.
std::optional<Route> Navigator::open_route(const NavPoint& from, const NavPoint& to, Query& query) const {
    if (LaneGraph::direct(from, to) != unreachable) {
        return Route{from, to, {}, {}, {}};
    }
    ++query.work.routes;
    const std::optional<Route> known = labels_.route(graph(), from, to, query);
    return known ? known : search_route(graph(), from, to, query);
}

std::optional<Route> Navigator::route(const NavPoint& from, const NavPoint& to, Query& query,
                                      const Walker* walker) const {
    const std::optional<Route> open = open_route(from, to, query);
    if (!open || walker == nullptr || !is_barred(graph(), *walker, *open) ||
        doorways_.cuts_off(graph(), from, to, *walker) || !doorways_.may_enter(from.area, to.area, *walker)) {
        return open;
    }
    // A search that fails leaves `query.edges` alone, so `open` is still valid.
    const std::optional<Route> round = search_route(graph(), from, to, query, walker);
    return round ? round : open;
}

void Navigator::trace(const NavPoint& from, const NavPoint& to, Query& query, const Walker* walker) const {
    if (walker == nullptr && query.traced == std::array{from, to}) {
        return;
    }
    query.legs.clear();
    if (const std::optional<Route> found = route(from, to, query, walker)) {
        lay_legs(graph(), *found, query.legs);
    }
    query.traced = walker == nullptr ? std::optional(std::array{from, to}) : std::nullopt;
}

void Navigator::trace_trip(PersonId id, const KeptRoutes::Key& trip, Query& query, const Walker* walker) const {
    if (const KeptRoutes::Kept* kept = query.kept.find(id, trip); kept != nullptr && kept->found) {
        lay_legs(graph(), query.kept.route_of(*kept), query.legs);
        query.traced.reset();
    } else {
        trace(trip.from, trip.to, query, walker);
    }
}

NavPoint Navigator::point_on_trip(PersonId id, const KeptRoutes::Key& trip, double share, bool keep, Query& query,
                                  const Walker* walker) const {
    KeptRoutes::Kept* kept = query.kept.find(id, trip);
    if (kept == nullptr && keep) {
        kept = &query.kept.keep(graph(), id, trip, route(trip.from, trip.to, query, walker));
    }
    if (kept != nullptr) {
        return kept->found ? kept->cursor.nav_point_at(graph(), query.kept.route_of(*kept), share) : trip.from;
    }
    trace(trip.from, trip.to, query, walker);
    return query.legs.empty() ? trip.from : nav_point_along(query.legs, share);
}

} // namespace populace::nav

// Adds the legs of a route that run over the lane graph, and finds the point at a share of a route's way. The legs
// over cells and polygons come from straightening.cpp. A spur is the straight step between a point and its ground.

#include "nav/route.hpp"

namespace populace::nav {
namespace {

/// Returns the end of a leg along the edge, toward its second node or else its first.
RoutePoint along_edge(const LaneGraph& graph, EdgeId id, bool forward, Point point) {
    const Edge& edge = graph.edges()[id];
    const AreaId area = graph.nodes()[forward ? edge.b : edge.a].area;
    switch (edge.kind) {
    case Edge::Kind::doorway: return {point, 0, edge.owner, area, forward ? Way::door : Way::door_back};
    case Edge::Kind::floor: return {point, 0, 0, area};
    default: return {point, 0, id.index, area, Way::lane};
    }
}

} // namespace

NavPoint RouteBuilder::at_node(NodeId node, const NavPoint& like) const {
    NavPoint nav_point = like;
    nav_point.point = ground_.graph.nodes()[node].point;
    nav_point.spur = 0;
    if (like.has_lane()) {
        nav_point.along = ground_.graph.edge_of(like).b == node ? ground_.graph.edge_of(like).length : 0;
    }
    return nav_point;
}

void RouteBuilder::add_direct(const NavPoint& from, const NavPoint& to) {
    if (from.along == to.along) {
        const bool is_uncharted = from.footing == Footing::uncharted;
        add({to.point, 0, 0, to.area, is_uncharted ? Way::uncharted : Way::spur}, length_between(from.point, to.point));
        return;
    }
    const LaneGraph& graph = ground_.graph;
    add({graph.lane_point(from), 0, 0, from.area}, from.spur);
    add(along_edge(graph, EdgeId(to.row), to.along > from.along, graph.lane_point(to)),
        std::max(from.along, to.along) - std::min(from.along, to.along));
    add({to.point, 0, 0, route_.back().area}, to.spur);
}

NodeId RouteBuilder::add_edge(NodeId from, EdgeId id) {
    const Edge& edge = ground_.graph.edges()[id];
    const NodeId to = edge.across_from(from);
    add(along_edge(ground_.graph, id, edge.a == from, ground_.graph.nodes()[to].point), edge.length);
    return to;
}

std::pair<std::size_t, double> leg_at(Route route, double share) {
    const double way = route.back().walked * share;
    const auto end = std::ranges::upper_bound(route, way, {},
                                              [](const RoutePoint& each) { return static_cast<double>(each.walked); });
    if (end == route.end()) {
        return {route.size() - 1, 1};
    }
    return {static_cast<std::size_t>(end - route.begin()),
            (way - (end - 1)->walked) / (end->walked - (end - 1)->walked)};
}

NavPoint nav_point_on(const Ground& ground, Route route, std::size_t leg, double part, const NavPoint& from,
                      const NavPoint& to) {
    if (leg + 1 == route.size() && part >= 1) {
        return to;
    }
    const RoutePoint& end = route[leg];
    const LaneGraph& graph = ground.graph;
    const Point point = blend(route[leg - 1].point, end.point, part);
    const auto on_edge = [&](EdgeId id) {
        const Edge& edge = graph.edges()[id];
        NavPoint nav_point =
            graph.attach(point, id, nearest_share(point, graph.nodes()[edge.a].point, graph.nodes()[edge.b].point));
        nav_point.spur = 0;
        nav_point.area = part < 1 ? route[leg - 1].area : end.area;
        return nav_point;
    };
    switch (end.way) {
    case Way::lane: return on_edge(EdgeId(end.row));
    case Way::door:
    case Way::door_back: return on_edge(ground.doorways[end.row]);
    case Way::polygon: return Surface(ground).onto_ground({point, end.row, 0, 0, 0, end.area, Footing::polygon});
    case Way::uncharted: return {point, 0, 0, 0, 0, end.area, Footing::uncharted};
    default: break;
    }
    // A spur at either end of the route keeps that end's way onto the lanes, which need not be the nearest.
    NavPoint nav_point = leg == 1 ? from : to;
    if (end.way == Way::cells || !nav_point.has_lane() || (leg > 1 && leg + 1 < route.size())) {
        return Surface(ground).snap(point, end.area);
    }
    nav_point.point = point;
    nav_point.spur = length_between(point, graph.lane_point(nav_point));
    return nav_point;
}

} // namespace populace::nav

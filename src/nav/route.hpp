#pragma once

#include "nav/lane_graph.hpp"

namespace populace::nav {

/// A walk between two spots, as the edges that it takes. It points into a table of whatever found or kept it.
struct Route {
    NavPoint from;
    NavPoint to;
    NodeId first; ///< The first node on the way, or none if `LaneGraph::direct` joins the spots.
    NodeId last;
    std::span<const EdgeId> edges; ///< From `first` to `last`.
};

/// A straight part of a walk. Both ends lie on the same edge or spur, or on the same floor.
struct Leg {
    NavPoint from;
    NavPoint to;
    Length length = 0;
};

/// Replaces `legs` with those of the route.
void lay_legs(const LaneGraph& graph, const Route& route, Array<Leg>& legs);
/// The spot at a share of the way along a path that is not empty.
NavPoint nav_point_along(std::span<const Leg> legs, double share);

/// Finds spots along one route without laying its legs. A spot near the last one takes constant time.
class RouteCursor {
public:
    RouteCursor() = default;
    RouteCursor(const LaneGraph& graph, const Route& route);

    /// Gives the same bits as `nav_point_along` does for the route's legs.
    NavPoint nav_point_at(const LaneGraph& graph, const Route& route, double share);

private:
    Length whole_ = 0;
    Length walked_ = 0;        ///< From the start to `node_`.
    std::uint32_t passed_ = 0; ///< The edges before `node_`.
    NodeId node_;
};

/// Where a spot with an edge meets it.
inline NavPoint on_lane(const LaneGraph& graph, const NavPoint& nav_point) {
    return {graph.lane_point(nav_point), nav_point.edge, nav_point.along, 0, nav_point.area};
}

} // namespace populace::nav

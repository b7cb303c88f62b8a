// The two forms of a walk that a search has found: a `Route` is a compact list of the graph's edges, and its legs are
// the straight parts with their end points. The functions here find the point at some share of the way, which is how
// the position of an unseen walker is worked out. Lengths are in centimetres.

#pragma once

#include "nav/lane_graph.hpp"

namespace populace::nav {

/// A walk between two points, as the edges that it takes. It does not own `edges`, which points into the query or the
/// cache that it came from.
struct Route {
    NavPoint from;
    NavPoint to;
    NodeId first; ///< The first node on the way, or none if `LaneGraph::direct` joins the points.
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
/// Returns the point at `share` (0 to 1) of the way along the legs, which must not be empty.
NavPoint nav_point_along(std::span<const Leg> legs, double share);

/// Finds points along one route without making its legs. A point near the one before takes constant time.
class RouteCursor {
public:
    RouteCursor() = default;
    RouteCursor(const LaneGraph& graph, const Route& route);

    /// Returns exactly what `nav_point_along` returns for the route's legs, bit for bit. The cursor moves there.
    NavPoint nav_point_at(const LaneGraph& graph, const Route& route, double share);

private:
    Length whole_ = 0;         ///< The length of the whole route.
    Length walked_ = 0;        ///< From the start to `node_`.
    std::uint32_t passed_ = 0; ///< How many of the route's edges come before `node_`.
    NodeId node_;
};

/// Returns where the point's spur meets its edge. The point must have an edge.
inline NavPoint on_lane(const LaneGraph& graph, const NavPoint& nav_point) {
    return {graph.lane_point(nav_point), nav_point.edge, nav_point.along, 0, nav_point.area};
}

} // namespace populace::nav

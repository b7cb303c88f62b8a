// A route is a walk that a search has found, as a list of points with straight legs between them. The functions here
// build one, and find the point at some share of the way, which is how the position of an unseen walker is worked out.
// Lengths are in centimetres.

#pragma once

#include "nav/surface.hpp"

namespace populace::nav {

/// What a leg of a route runs over.
enum class Way : std::uint8_t {
    spur,      ///< Between a point and its ground, or across an open floor.
    lane,      ///< `row` is the edge.
    door,      ///< `row` is the door, which is passed from its first side to its second.
    door_back, ///< The same, the other way.
    cells,
    polygon, ///< `row` is the polygon, which holds the whole leg.
    uncharted
};

/// The end of a leg. The first point of a route ends no leg.
struct RoutePoint {
    Point point;
    Length walked = 0; ///< From the start of the route.
    std::uint32_t row = 0;
    AreaId area;
    Way way = Way::spur;
    bool is_corner = true; ///< False where the route goes straight on over the same kind of ground.

    bool is_door() const { return way == Way::door || way == Way::door_back; }
};

/// A route has at least two points. An empty one means that there is no way.
using Route = std::span<const RoutePoint>;

inline Length length_of(Route route) {
    return route.empty() ? unreachable : std::min(route.back().walked, unreachable);
}

/// Appends legs to a route.
class RouteBuilder {
public:
    RouteBuilder(const Ground& ground, Array<RoutePoint>& route) : ground_(ground), route_(route) {}

    void start(const NavPoint& from) { route_.assign(1, {from.point, 0, 0, from.area}); }
    Point end() const { return route_.back().point; }
    /// Adds a leg, unless it leads nowhere.
    void add(RoutePoint to, Length length) {
        if (length > 0 || to.is_door() || to.area != route_.back().area) {
            to.walked = std::min(route_.back().walked + length, unreachable);
            route_.push_back(to);
        } else if (to.is_corner) {
            route_.back().is_corner = true;
        }
    }
    void add_spur(Point to, AreaId area) { add({to, 0, 0, area}, length_between(end(), to)); }
    /// Adds the legs between two points that `LaneGraph::direct` joins.
    void add_direct(const NavPoint& from, const NavPoint& to);
    /// Adds the legs from a point on a lane or an open floor to one of its exits, or from an exit to the point.
    void leave(const NavPoint& from, NodeId exit) { add_direct(from, at_node(exit, from)); }
    void arrive(NodeId exit, const NavPoint& to) { add_direct(at_node(exit, to), to); }
    /// Adds the leg that leaves the node along the edge, and returns the node at its other end.
    NodeId add_edge(NodeId from, EdgeId id);
    /// Gives a route that leads nowhere its second point.
    void finish(const NavPoint& to) {
        if (route_.size() == 1) {
            route_.push_back({to.point, 0, 0, to.area});
        }
        route_.back().is_corner = true;
    }

private:
    /// Returns the node as a point on the same edge or floor as `like`.
    NavPoint at_node(NodeId node, const NavPoint& like) const;

    const Ground& ground_;
    Array<RoutePoint>& route_;
};

/// Returns the index of the point that ends the leg at `share` (0 to 1) of the way, and how far along that leg it is.
std::pair<std::size_t, double> leg_at(Route route, double share);
/// Returns the position at `share` (0 to 1) of the way.
inline Point point_along(Route route, double share) {
    const auto [leg, part] = leg_at(route, share);
    return blend(route[leg - 1].point, route[leg].point, part);
}
/// Returns the nav point at `part` (0 to 1) of a leg of the route, which leads from `from` to `to`.
NavPoint nav_point_on(const Ground& ground, Route route, std::size_t leg, double part, const NavPoint& from,
                      const NavPoint& to);

} // namespace populace::nav

// Turns a route into the waypoints that a visible person really walks through. Bodies follow these corners, and the API
// returns them as a path.

#pragma once

#include "nav/route.hpp"

namespace populace::nav {

/// One waypoint of a walk.
struct Corner {
    Point point;                        ///< Where the person passes the corner, which may be to one side of the route.
    std::size_t leg = 0;                ///< The index of the corner in the route.
    float room = 0;                     ///< Half the width in metres of the lane that leads here; 0 for none.
    TerrainId terrain = plain;          ///< Of the way that leads here.
    std::optional<std::size_t> light{}; ///< The traffic light that stands here, if any.
};

/// How wide a walker is, and which side of a lane they keep to.
struct Gait {
    float radius = 0.25; ///< Metres.
    float side = 0;      ///< Across a lane, from -1 at its left edge to 1 at its right.
};

/// Replaces `corners` with those of the route, from its start to its goal, off centre on a lane. The route must not be
/// empty.
void find_corners(const Ground& ground, Route route, Gait gait, Array<Corner>& corners);
/// Moves a corner on cells or polygons up to that many metres away from the wall that the route bends round there.
/// `corners` are the corner and its two neighbours.
Point clear_of_wall(const Ground& ground, Route route, std::span<const Corner, 3> corners, float metres);

/// Returns the length of a walk in metres. It counts the lanes' own lengths, but not the waits at traffic lights that
/// the route's length includes.
double length_of(const Map& map, Route route, std::span<const Corner> corners);

} // namespace populace::nav

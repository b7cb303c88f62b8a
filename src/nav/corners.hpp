// Turns a route along the middle of the graph's edges into the waypoints that a visible person really walks through.
// Bodies follow these corners, and the API returns them as a path. A leg is one straight part of a route.

#pragma once

#include "nav/route.hpp"

namespace populace::nav {

/// One waypoint of a walk.
struct Corner {
    NavPoint nav_point;                 ///< The corner as it lies on the graph.
    Point point;                        ///< Where the person passes the corner, which may be to one side of the lane.
    float room = 0;                     ///< Half the width in metres of the lane that leads here; 0 for none.
    std::optional<std::size_t> light{}; ///< The traffic light that stands here, if any.
};

/// How wide a walker is, and which side of a lane they keep to.
struct Gait {
    float radius = 0.25; ///< Metres.
    float side = 0;      ///< Across a lane, from -1 at its left edge to 1 at its right.
};

/// Replaces `corners` with those of the walk, from its start to its goal: straightened on a grid, and off centre on a
/// lane. `legs` must not be empty.
void find_corners(const Map& map, const LaneGraph& graph, std::span<const Leg> legs, Gait gait, Array<Corner>& corners);

/// Returns the length of a walk in metres. It counts the lanes' own lengths, but not the waits at traffic lights that
/// the legs' lengths include.
double length_of(const Map& map, std::span<const Leg> legs, std::span<const Corner> corners);

} // namespace populace::nav

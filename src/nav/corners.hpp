#pragma once

#include "nav/route.hpp"

namespace populace::nav {

/// A corner of a walk as someone would really take it.
struct Corner {
    NavPoint nav_point; ///< On the graph.
    Point point;        ///< Where they pass it.
    float room = 0;     ///< Half the width of the lane that leads to it; 0 for none.
    std::optional<std::size_t> light{};
};

struct Gait {
    float radius = 0.25;
    float side = 0; ///< Across a lane, from -1 at its left edge to 1 at its right.
};

/// Turns a search's legs into corners, from the start to the goal: straightened on a grid, and off centre on a lane.
void find_corners(const Map& map, const LaneGraph& graph, std::span<const Leg> legs, Gait gait, Array<Corner>& corners);

/// The metres of a walk, by the lanes' own measure but without the waits at its lights.
double length_of(const Map& map, std::span<const Leg> legs, std::span<const Corner> corners);

} // namespace populace::nav

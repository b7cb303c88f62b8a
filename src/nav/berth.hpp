// Keeps the whole line of a route away from the walls, for a game that moves a body along it. The library's own bodies
// need none of this, since they slide along walls at their radius.

#pragma once

#include "nav/corners.hpp"

namespace populace::nav {

/// Redraws the corners of the route where it is on polygons, so that a disc of that radius gets round each wall.
void give_berth(const Ground& ground, Route route, float radius, Array<Corner>& corners);

} // namespace populace::nav

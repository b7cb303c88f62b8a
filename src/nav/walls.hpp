// Collision and line-of-sight tests against the walls of a grid, for steering bodies, straightening routes and seeing.
// A wall is a cell that is blocked or built on. For walking, the ground past the grid's edge is a wall too. Distances
// are in metres.

#pragma once

#include "map/ground.hpp"

namespace populace::nav {

/// Returns whether the point is in a wall or off the grid.
bool is_blocked(const Grid& grid, Point point);
/// Returns whether a square of half-width `clearance` can slide from one point to the other without touching a wall.
bool is_clear(const Grid& grid, Point from, Point to, float clearance);
/// Returns whether no cell between the two points is too high to see over.
bool is_in_line_of_sight(const Grid& grid, Point from, Point to);
/// Returns where a disc that steps from `from` to `to` ends up once it is pushed clear of the walls. A disc that starts
/// within a wall moves freely, so that it can walk out.
Point push_out(const Grid& grid, Point from, Point to, float radius);
/// Returns the radius, reduced if need be to fit through a gap one cell wide.
inline float clearance_for(const Grid& grid, float radius) { return std::min(radius, 0.45F * grid.cell); }

} // namespace populace::nav

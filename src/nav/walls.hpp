#pragma once

#include "map/ground.hpp"

/// The blocked cells of a grid, and the ground past its edge.
namespace populace::nav {

bool is_blocked(const Grid& grid, Point point);
/// Whether a square with that half-width can slide from one point to the other.
bool is_clear(const Grid& grid, Point from, Point to, float clearance);
/// Whether no cell between the two is too high to see over.
bool is_in_line_of_sight(const Grid& grid, Point from, Point to);
/// Where a disc that has stepped from one point to another ends up. One that starts within a wall may walk out.
Point push_out(const Grid& grid, Point from, Point to, float radius);
/// As much of a radius as fits a passage one cell wide.
inline float clearance_for(const Grid& grid, float radius) { return std::min(radius, 0.45F * grid.cell); }

} // namespace populace::nav

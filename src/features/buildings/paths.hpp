// Ways across one floor. Positions are in cells.

#pragma once

#include "features/buildings/floor.hpp"

namespace populace::buildings {

/// Returns whether a body at that point touches no wall and no furniture.
bool has_room_at(const Floor& floor, Vector at);
/// Returns whether a body can walk straight from one point to the other.
bool is_clear_walk(const Floor& floor, Vector from, Vector to);
/// Returns whether no inner wall lies between the points.
bool is_clear_view(const Floor& floor, Vector from, Vector to);
/// Returns the next corner of a shortest way to the middle of `goal`, which is that middle once it is in sight.
/// Returns nothing if there is no way.
std::optional<Vector> next_corner(const Floor& floor, Vector from, Square goal);
/// Returns the cell that lies that many steps along the way from `from` to `goal`, or nothing if the way is shorter.
std::optional<Square> cell_along(const Floor& floor, Square from, Square goal, int steps);
/// Returns the nearest cell to the point that can be reached from the entrance.
Square nearest_free_cell(const Floor& floor, Vector at);

} // namespace populace::buildings

#pragma once

#include "state/state.hpp"

/// Making the game's edits to the map's definitions. Making one twice changes nothing.
namespace populace {

/// To that row or, with none, as a new place. Gives the row.
PlaceId apply_edit(Definitions& definitions, const PlaceEdit& edit, PlaceId row);
void apply_edit(Definitions& definitions, const LaneEdit& edit);
void apply_edit(Definitions& definitions, const DoorEdit& edit);
/// Blocks or frees the cells under each of `cells`, and adds them to `edits`, which has at most one for each cell.
/// Gives how many of them lie off the grid.
std::size_t apply_edits(Grid& grid, std::span<const CellEdit> cells, std::vector<CellEdit>& edits);
/// Takes the lanes and doors that the game has added and removed again out of the map and the edits, so that neither
/// grows with them. Rows of doors move.
/// With `keeps_locks`, each door that has had a lock stays.
void forget_removed(Map& map, Edits& edits, bool keeps_locks = false);

/// Makes a save's edits again. Gives those that the content still allows, under their present names.
Edits replay_edits(Definitions& definitions, Edits saved, Report& report);

} // namespace populace

#pragma once

#include "state/state.hpp"

/// Making the game's edits to the map's definitions. Making one twice changes nothing.
namespace populace {

/// To that row or, with none, as a new place. Gives the row.
PlaceId apply_edit(Definitions& definitions, const PlaceEdit& edit, PlaceId row);
void apply_edit(Definitions& definitions, const LaneEdit& edit);
void apply_edit(Definitions& definitions, const DoorEdit& edit);

/// Makes a save's edits again. Gives those that the content still allows, under their present names.
Edits replay_edits(Definitions& definitions, Edits saved, Report& report);

} // namespace populace

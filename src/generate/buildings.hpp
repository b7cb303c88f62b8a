#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Gives a building to each place that has a plan. It may move such a place to the building's door.
void raise_buildings(const Content& content, Map& map, Report& report);

/// Gives a place that was added in play its building, or moves that along with it, if it has a plan and a footprint.
/// Returns true if it has. The places must come in the order of their rows, as they do after a load.
bool raise_added_building(Map& map, PlaceId place);

} // namespace populace::generate

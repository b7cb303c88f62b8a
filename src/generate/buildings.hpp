#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Gives a building to each place that has a plan. It may move such a place to the building's door.
void raise_buildings(const Content& content, Map& map, Report& report);

} // namespace populace::generate

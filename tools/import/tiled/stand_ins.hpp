// Adds places of the kinds that a Tiled map lacks.
#pragma once

#include "import/tiled/ground.hpp"
#include "import/tiled/plan.hpp"

namespace populace::tools::tiled {

/// Spreads stand-ins over the ground, for each use that no unlocked place has. They keep out of other places and off
/// `cluttered` cells if they can.
void add_stand_ins(const Names& names, const Ground& ground, Grid& grid, const std::vector<bool>& cluttered,
                   std::vector<Place>& places);

} // namespace populace::tools::tiled

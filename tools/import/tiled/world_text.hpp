// Writes an imported grid and its places as TOML.
#pragma once

#include "import/shared/draft.hpp"
#include "import/tiled/grid.hpp"
#include "import/tiled/plan.hpp"

namespace populace::tools::tiled {

/// Formats a point of the ground as `x, y` in metres, to the millimetre and never as -0.
std::string metres(Point tiles, double tile_size);
/// Returns the places and the grid in metres, with the places' keys made unique.
Settlement settlement_of(const Source& source, const Plan& plan, const Grid& grid, double tile_size);

} // namespace populace::tools::tiled

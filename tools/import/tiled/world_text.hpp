// Writes an imported grid and its places as TOML.
#pragma once

#include "import/shared/draft.hpp"
#include "import/tiled/places.hpp"

namespace populace::tools::tiled {

/// Returns the places and the grid in metres, with the places' keys made unique.
Settlement settlement_of(const Map& map, const std::vector<Place>& places, const Grid& grid, double tile_size);

} // namespace populace::tools::tiled

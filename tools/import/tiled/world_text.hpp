// Writes an imported grid and its places as TOML.
#pragma once

#include "import/shared/draft.hpp"
#include "import/tiled/places.hpp"

namespace populace::tools::tiled {

/// Returns the `[map]` table. `tile_size` is in metres.
std::string grid_text(const Grid& grid, double tile_size);

struct PlacesText {
    std::string toml;
    std::vector<std::string> misfits; ///< Properties named like a key of a place, but with an invalid value.
    double residents = 0;             ///< How many people the homes have room for.
};

/// Returns the `[places]` table. Each property is validated by loading it with the draft's files.
PlacesText places_text(const std::vector<Place>& places, double tile_size, const Draft& draft);

} // namespace populace::tools::tiled

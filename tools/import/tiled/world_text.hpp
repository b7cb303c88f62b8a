#pragma once

#include "import/shared/draft.hpp"
#include "import/tiled/places.hpp"

namespace populace::tools::tiled {

/// The `[map]` table. `tile_size` is in metres.
std::string grid_text(const Grid& grid, double tile_size);

struct PlacesText {
    std::string toml;
    std::vector<std::string> misfits; ///< Properties that are named as a key of a place, but do not fit it.
    double residents = 0;             ///< For whom the homes have room.
};

/// The `[places]` table. Whether a property fits is judged among the draft's files.
PlacesText places_text(const std::vector<Place>& places, double tile_size, const Draft& draft);

} // namespace populace::tools::tiled

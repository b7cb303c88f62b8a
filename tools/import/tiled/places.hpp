// Turns a Tiled map's objects into places.
#pragma once

#include "import/tiled/collision.hpp"

namespace populace::tools::tiled {

/// A place to be written. Its position and bounds are measured in the map's tiles.
struct Place : NewPlace {
    Point position{};
    std::optional<Box> bounds{};
};

struct Places {
    std::vector<Place> all;
    std::size_t ground = 0; ///< The number of cells that people can reach.
    std::size_t unlabelled = 0;
    // These two list objects by title, for the import's summary.
    std::vector<std::string> moved;
    std::vector<std::string> out_of_reach;
};

/// Puts every place on one connected ground, with at least one place for each use. The grid must have a free cell.
Places plan_places(const Map& map, const Names& names, const Collision& collision, Grid& grid);

} // namespace populace::tools::tiled

// Works out which cells of a Tiled map are blocked.
#pragma once

#include "import/shared/names.hpp"
#include "import/tiled/grid.hpp"
#include "import/tiled/options.hpp"

#include <set>

namespace populace::tools::tiled {

struct Collision {
    std::map<std::string, std::size_t> sources; ///< A description of each source, with its count of tiles and objects.
    std::set<const Object*> solids;             ///< The objects that block as a whole.
    std::set<const Object*> by_class;           ///< The solids whose class only means that they block.
};

/// Blocks the grid's cells. Throws Failure if an option names what the map does not have.
Collision add_collision(const Map& map, const Options& options, const Names& names, Grid& grid);

} // namespace populace::tools::tiled

// Works out which cells of a Tiled map are open, walls, water or outside it.
#pragma once

#include "import/tiled/grid.hpp"
#include "import/tiled/things.hpp"

namespace populace::tools::tiled {

/// Descriptions for the summary, each with its count of tiles and objects.
using Tally = std::map<std::string, std::size_t>;

struct Collision {
    Tally sources;
    Tally openings;
    Tally passed_over;
    std::set<std::string> open_layers; ///< The tile layers that neither block nor open anything.
    std::vector<bool> cluttered;       ///< For each cell, whether decoration is drawn over it.
    bool lacks_floor = false;          ///< A map has no floor, so its empty cells are open.
};

/// Fills in the grid's cells, and marks the things that are solid.
Collision add_collision(const Source& source, const Names& names, const Rules& rules, std::vector<Thing>& things,
                        Grid& grid);

} // namespace populace::tools::tiled

// Makes the picture of a Tiled map that the viewer draws.
#pragma once

#include "common/artwork.hpp"
#include "import/tiled/grid.hpp"
#include "import/tiled/plan.hpp"

namespace populace::tools::tiled {

struct Picture {
    Artwork artwork;
    std::vector<std::string> undrawn; ///< What is drawn plainly instead, and why.
};

Picture picture_for(const Source& source, const Names& names, const Plan& plan, Grid& grid, double tile_size,
                    bool has_floor);

} // namespace populace::tools::tiled

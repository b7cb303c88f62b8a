// Opens the doors that a Tiled map has in its walls.
#pragma once

#include "import/tiled/grid.hpp"
#include "import/tiled/plan.hpp"

namespace populace::tools::tiled {

/// Opens each door that lies in a wall with open ground on both sides, or makes it a link if it has a lock. Returns the
/// other doors.
std::vector<const Thing*> open_doors(const std::vector<Thing>& things, Grid& grid, Plan& plan);

} // namespace populace::tools::tiled

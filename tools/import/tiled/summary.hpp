// The summary of a Tiled import: what it made, and all that it passed over.
#pragma once

#include "import/tiled/collision.hpp"
#include "import/tiled/plan.hpp"

namespace populace::tools::tiled {

/// Returns a line for each entry, such as `layer "Walls", 3 times`.
std::vector<std::string> lines_for(const Tally& tally);
/// Returns the lines that count the tiles, places and people.
std::string describe(const Source& source, const Grid& grid, const Collision& collision, const Plan& plan,
                     double tile_size);

/// One of the summary's lists. If it has a label, the generated file repeats it in full with that before each line.
struct Listing {
    std::string_view heading;
    std::string_view label;
    std::vector<std::string> lines;
};

std::vector<Listing> listings_of(const Source& source, const Collision& collision, const Plan& plan);

} // namespace populace::tools::tiled

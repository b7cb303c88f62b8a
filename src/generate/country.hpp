// The country of `[wilds]` that lies between and round the camps' tracts: its coast, its rivers and its regions.
#pragma once

#include "generate/land.hpp"

namespace populace::generate {

/// Where the tracts lie on the grid.
struct Tracts {
    std::size_t count = 1;
    std::size_t columns = 1;
    float side = 0;   ///< Of one tract, in metres.
    float pitch = 0;  ///< Metres from the middle of one to the middle of the next.
    float margin = 0; ///< Metres from the edge of the grid to the first.

    Point middle_of(std::size_t tract) const {
        const std::size_t row = tract / columns;
        const Vector at{static_cast<float>(tract % columns) + 0.5F, static_cast<float>(row) + 0.5F};
        return Point{margin, margin} + at * pitch;
    }
};

/// Lays out the country. None of its water or patches lies in a tract.
void lay_out_country(LandWriter& land, const Tracts& tracts);

} // namespace populace::generate

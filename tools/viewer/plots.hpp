// Invents footprints for places that the world gives only as a point.
#pragma once

#include "viewer/chart.hpp"

namespace populace::viewer {

/// A rectangle that extends behind a place's door.
struct Plot {
    Vec door;
    float size = 0; ///< The greatest width allowed.
    Vec inward{0, -1};
    float left = 0.5F;
    float right = 0.5F;
    float depth = 1;
    std::optional<Vec> kerb{}; ///< The nearest point on a lane.

    std::array<Vec, 4> corners(float margin = 0) const;
};

/// Turns each plot to face its lane, and grows the plots in turn until they meet each other or something on the chart.
void lay_out(std::span<Plot> plots, const Chart& chart);

} // namespace populace::viewer

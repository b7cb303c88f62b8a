#pragma once

#include "viewer/chart.hpp"

namespace populace::viewer {

/// A rectangle behind a door, for a place that is only a point.
struct Plot {
    Vec door;
    float size = 0; ///< The most that it may be wide.
    Vec inward{0, -1};
    float left = 0.5F;
    float right = 0.5F;
    float depth = 1;
    std::optional<Vec> kerb{}; ///< The nearest point of a lane.

    std::array<Vec, 4> corners(float margin = 0) const;
};

/// Turns each to face its lane, and grows them all in turn until they meet each other or something on the chart.
void lay_out(std::span<Plot> plots, const Chart& chart);

} // namespace populace::viewer

// The population heat map.
#pragma once

#include "viewer/painting.hpp"

namespace populace::viewer {

/// Shows where people are when the camera is too far out for bodies. It tracks a sample, so its cost is bounded.
class Density {
public:
    explicit Density(const tools::Simulation& simulation);

    /// Refreshes a slice of the sample's positions, or every position if `all` is set, and then draws the map.
    void paint(Easel& easel, bool all);
    /// Returns the people per hectare at the brightest spot last drawn, or 0 if people were drawn only as dots.
    float peak() const { return peak_; }

private:
    void paint_heat(Easel& easel);

    std::vector<populace_person> sample_;
    std::vector<populace_record> records_;
    float weight_ = 1; ///< How many people each sampled person stands for.
    std::size_t next_ = 0;
    float peak_ = 0;
};

} // namespace populace::viewer

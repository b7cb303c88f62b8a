#pragma once

#include "common/simulation.hpp"

namespace populace::tools::report {

/// Where people walk, seen from above, in a fixed number of cells.
class Footfall {
public:
    /// It covers the places, the grid and where these people are.
    Footfall(const Simulation& simulation, const std::vector<populace_point>& people);

    void add_walk(const std::vector<populace_point>& points, double weight);

    /// In cells from the top left corner, and turned as the viewer turns it.
    std::pair<double, double> on_page(populace_point point) const;
    std::size_t columns() const { return columns_; }
    std::size_t rows() const { return passes_.size() / columns_; }
    /// Metres to a side.
    double cell() const { return cell_; }
    /// Row by row: the metres walked in each cell, over its side.
    const std::vector<float>& passes() const { return passes_; }
    /// Row by row: above 0 where there is a lane.
    std::vector<float> lanes() const;
    /// Row by row: 1 where the grid blocks.
    std::vector<float> walls() const;

private:
    void trace(const std::vector<populace_point>& points, double weight, std::vector<float>& cells) const;

    const Simulation& simulation_;
    double left_ = 0;
    double top_ = 0;
    double down_ = -1; ///< The sign of y down the page.
    double cell_ = 1;
    std::size_t columns_ = 1;
    std::vector<float> passes_;
};

} // namespace populace::tools::report

// The data behind the report's map of foot traffic.
#pragma once

#include "common/simulation.hpp"

namespace populace::tools::report {

/// A top-down heat map of where people walk, with a bounded number of cells.
class Footfall {
public:
    /// Sizes the map to cover every place, the world's grid and the positions in `people`.
    Footfall(const Simulation& simulation, const std::vector<populace_point>& people);

    void add_walk(const std::vector<populace_point>& points, double weight);

    /// Converts a point to cells from the top left corner, with the same orientation as the viewer.
    std::pair<double, double> on_page(populace_point point) const;
    std::size_t columns() const { return columns_; }
    std::size_t rows() const { return passes_.size() / columns_; }
    /// Returns the side of a cell in metres.
    double cell() const { return cell_; }
    /// Returns, row by row, the metres walked in each cell divided by the cell's side.
    const std::vector<float>& passes() const { return passes_; }
    /// Returns, row by row, a value above 0 for each cell with a lane.
    std::vector<float> lanes() const;
    /// Returns, row by row, 1 for each cell where the world's grid is blocked.
    std::vector<float> walls() const;

private:
    void trace(const std::vector<populace_point>& points, double weight, std::vector<float>& cells) const;

    const Simulation& simulation_;
    double left_ = 0;
    double top_ = 0;
    double down_ = -1; ///< 1 if y increases down the page, or -1 if it increases upward.
    double cell_ = 1;
    std::size_t columns_ = 1;
    std::vector<float> passes_;
};

} // namespace populace::tools::report

#pragma once

#include "import/tiled/grid.hpp"

namespace populace::tools::tiled {

/// The one connected part of a grid that people live on.
class Ground {
public:
    /// Takes the part for which the size times one more than the number of `sights` in it is greatest.
    /// The grid must have a free cell.
    Ground(const Grid& grid, const std::vector<Point>& sights);

    std::size_t size() const { return size_; }
    bool holds(std::size_t cell) const { return nearest_[cell] == cell; }
    bool holds(Point point) const;
    /// Whether it has each cell that the box reaches into.
    bool holds(const Box& box) const;
    /// The centre of its cell that is the fewest steps away, and of equals the one below.
    Point nearest(Point point) const;
    /// The largest rectangle among the cells, which come in order, that lies wholly on this ground.
    std::optional<Box> largest_box(const std::vector<std::size_t>& cells) const;
    /// Its cells, in an order that keeps neighbours together, so that even steps through it spread over the map.
    std::vector<std::size_t> tour() const;

private:
    const Grid* grid_;
    std::vector<std::size_t> nearest_;
    std::size_t size_ = 0;
};

} // namespace populace::tools::tiled

// Finds the part of a Tiled map that people can reach.
#pragma once

#include "import/tiled/grid.hpp"

namespace populace::tools::tiled {

/// Returns for each open cell the number of its connected region, counting from 0, and SIZE_MAX for the others.
std::vector<std::size_t> regions_of(const Grid& grid);

/// The one connected region of a grid that people live on.
class Ground {
public:
    /// Chooses the region with the highest score: its size times one more than the number of `sights` in it. The grid
    /// must have a free cell.
    Ground(const Grid& grid, const std::vector<Point>& sights);

    /// Returns this ground with all that lies behind its doors.
    Ground through_doors() const;
    /// Returns this ground less the cells that are marked, which may leave it in pieces or empty.
    Ground without(const std::vector<bool>& marked) const;

    std::size_t size() const { return size_; }
    bool holds(std::size_t cell) const { return nearest_[cell] == cell; }
    bool holds(Point point) const;
    /// Returns whether every cell that the box overlaps is on this ground.
    bool holds(const Box& box) const;
    /// Returns the centre of the ground cell that is fewest steps from the point. A tie goes to the cell below.
    Point nearest(Point point) const;
    /// Returns the largest rectangle of `cells` that lies wholly on this ground. `cells` must be sorted.
    std::optional<Box> largest_box(const std::vector<std::size_t>& cells) const;
    /// Returns the ground's cells in Morton order, so that even steps through the list spread evenly over the map.
    std::vector<std::size_t> tour() const;

private:
    /// Takes the open cells whose number in `parts` is `own`.
    void settle(const std::vector<std::size_t>& parts, std::size_t own);

    const Grid* grid_;
    std::vector<std::size_t> nearest_;
    std::size_t size_ = 0;
};

} // namespace populace::tools::tiled

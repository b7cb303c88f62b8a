// The collision grid that a Tiled map becomes.
#pragma once

#include "import/tiled/outline.hpp"

#include <optional>

namespace populace::tools::tiled {

/// A grid with a cell for each tile, numbered row by row. Points and boxes are measured in the map's tiles.
class Grid {
public:
    /// Covers a finite map, or all the content of an infinite one. Throws Failure if that is empty or too large.
    explicit Grid(const Map& map);

    std::size_t columns() const { return columns_; }
    std::size_t rows() const { return blocked_.size() / columns_; }
    std::size_t size() const { return blocked_.size(); }
    Point corner() const { return corner_; }

    std::optional<std::size_t> cell_at(Point point) const;
    std::size_t cell_nearest(Point point) const;
    Point centre(std::size_t cell) const;
    /// Returns the cells whose centres lie in the shape.
    std::vector<std::size_t> cells_in(const Outline& outline);

    bool blocked(std::size_t cell) const { return blocked_[cell]; }
    void block(Point point);
    /// Blocks the cells whose centres the shape covers. Where the shape is thinner than a cell, enough cells are
    /// blocked that nobody can step over it.
    void block(const Outline& outline);

    /// Charges work to a budget, and throws Failure once that is spent, since a small file can ask for a huge amount.
    void spend(std::size_t steps);

private:
    /// The interval where a shape crosses the centre line of a row or column, in cells from the grid's corner.
    struct Span {
        std::size_t line;
        double from;
        double to;
    };

    std::vector<Span> spans_of(const Outline& outline, bool along_rows);

    std::string file_;
    Point corner_;
    std::size_t columns_ = 0;
    std::vector<bool> blocked_;
    std::size_t spent_ = 0;
};

} // namespace populace::tools::tiled

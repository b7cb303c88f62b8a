#pragma once

#include "import/tiled/outline.hpp"

#include <optional>

namespace populace::tools::tiled {

/// A cell for each tile, numbered row by row. Points and boxes are in the map's tiles.
class Grid {
public:
    /// Over a finite map, or over all that an infinite one holds. Throws Failure if that is nothing or too much.
    explicit Grid(const Map& map);

    std::size_t columns() const { return columns_; }
    std::size_t rows() const { return blocked_.size() / columns_; }
    std::size_t size() const { return blocked_.size(); }
    Point corner() const { return corner_; }

    std::optional<std::size_t> cell_at(Point point) const;
    std::size_t cell_nearest(Point point) const;
    Point centre(std::size_t cell) const;
    /// The cells whose centres lie in a shape.
    std::vector<std::size_t> cells_in(const Outline& outline);

    bool blocked(std::size_t cell) const { return blocked_[cell]; }
    void block(Point point);
    /// Blocks the cells whose centres it covers, and where it is thinner than a cell enough that nobody steps over it.
    void block(const Outline& outline);

    /// Counts work that a small file can multiply, and throws Failure once there has been too much.
    void spend(std::size_t steps);

private:
    /// Where a shape lies across the centre line of a row or column, in cells from the corner.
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

// The collision grid that a Tiled map becomes.
#pragma once

#include "import/tiled/outline.hpp"
#include "import/tiled/source.hpp"

#include <optional>

namespace populace::tools::tiled {

enum class Cell : std::uint8_t {
    open,
    wall,
    water,
    outside, ///< No map has a tile there.
    door     ///< A wall that a link leads through.
};

/// Returns the box of ground that a map covers, or nothing for an infinite map that is empty.
std::optional<Box> extent_of(const Map& map);

/// A grid of square cells, numbered row by row. A tile is one cell, but a hexagon is made of smaller ones. Points and
/// boxes are on the ground.
class Grid {
public:
    /// Covers each finite map, and all the content of an infinite one. Throws Failure if that is empty or too large.
    explicit Grid(const Source& source);

    std::size_t columns() const { return columns_; }
    std::size_t rows() const { return cells_.size() / columns_; }
    std::size_t size() const { return cells_.size(); }
    Point corner() const { return corner_; }
    /// Returns the side of a cell, in tiles.
    double side() const { return side_; }
    /// Returns how many tiles' worth of ground that many cells are.
    double tiles_in(std::size_t cells) const { return static_cast<double>(cells) * tiles_per_cell_; }

    std::optional<std::size_t> cell_at(Point point) const;
    std::size_t cell_nearest(Point point) const;
    Point centre(std::size_t cell) const;
    /// Returns the cells whose centres lie in the shape.
    std::vector<std::size_t> cells_in(const Outline& outline);

    /// Returns the cells of `cells_in`. Where the shape is thinner than a cell, it adds enough that nobody can step
    /// over.
    std::vector<std::size_t> cells_under(const Outline& outline);
    /// Returns the cells of the tile whose centre is at that point of the screen. The next call overwrites them.
    const std::vector<std::size_t>& cells_of_tile(const Map& map, Point centre);

    Cell& operator[](std::size_t cell) { return cells_[cell]; }
    /// Whatever lies beyond the grid is `outside`.
    Cell at(Point point) const;
    Cell at(std::size_t cell) const { return cells_[cell]; }
    std::size_t count(Cell kind) const;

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
    Point tile_pixels_;
    double side_ = 1;
    double tiles_per_cell_ = 1;
    std::size_t columns_ = 0;
    std::vector<Cell> cells_;
    std::vector<std::size_t> tile_cells_;
    std::size_t spent_ = 0;
};

} // namespace populace::tools::tiled

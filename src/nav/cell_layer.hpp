// The cells of the grid on which a body of some width can stand, as bitmaps that jump point search scans 64 cells at a
// time. A layer needs no other preparation, so changing a cell costs the same on a grid of any size.

#pragma once

#include "nav/lane_graph.hpp"

#include <functional>
#include <set>

namespace populace::nav {

/// A column and a row of the grid. The cells just outside it count as blocked.
struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;
    auto operator<=>(const Cell&) const = default;
};

/// A rectangle of cells, with both corners.
struct CellRange {
    Cell low;
    Cell high;

    void each(const auto& visit) const {
        for (std::int32_t y = low.y; y <= high.y; ++y) {
            for (std::int32_t x = low.x; x <= high.x; ++x) {
                visit(Cell{x, y});
            }
        }
    }
};

/// A cell is open in the layer of width n if the n by n cells round it are free. If n is even, that block has more of
/// its cells toward +x and +y, and its middle is the cell's corner.
class CellLayer {
public:
    /// The grid must outlive the layer.
    CellLayer(const Grid& grid, std::int32_t width);

    /// Returns how many cells wide a gap must be for a body of that radius.
    static std::int32_t width_for(const Grid& grid, float radius);
    std::int32_t width() const { return width_; }
    const Grid& grid() const { return *grid_; }

    /// Returns the cells of the grid that the box touches, and `rim` more on each side.
    CellRange cells_under(const Bounds& box, std::int32_t rim = 0) const;
    /// Reads the cells in the box from the grid again.
    void refresh(const Bounds& box);
    /// Closes the cells whose middles are within the circle, whatever the grid says.
    void close_circle(Point middle, float radius);

    /// The cell must be on the grid or next to it.
    bool is_open(Cell cell) const { return open_[0].test(cell.y, cell.x); }
    bool holds(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y; }
    /// These two convert to and from the cell's index in the grid.
    std::uint32_t index_of(Cell cell) const { return static_cast<std::uint32_t>((cell.y * size_.x) + cell.x); }
    Cell cell_at(std::uint32_t index) const {
        return {static_cast<std::int32_t>(index) % size_.x, static_cast<std::int32_t>(index) / size_.x};
    }
    Point middle_of(Cell cell) const;
    /// Returns the open cell whose middle is nearest to the point among those that `accepts`, if any is within `reach`
    /// metres. The point's own cell always wins.
    std::optional<Cell> nearest_open(Point point, double reach, const std::function<bool(Cell)>& accepts = {}) const;
    /// Returns whether a square of half-width `clearance` can slide between the points without touching a cell that is
    /// not open.
    bool is_clear(Point from, Point to, float clearance) const;

    /// Returns how many cells it is from `from`, along the row or the column, to the first cell that is closed, has a
    /// gate or is just past a wall's corner. Returns `most` if that is less. One of `dx` and `dy` is 1 or -1.
    std::int32_t scan(Cell from, std::int32_t dx, std::int32_t dy, std::int32_t most) const {
        const std::size_t axis = dx != 0 ? 0 : 1;
        const std::array<std::int32_t, 2> at{from.x, from.y};
        return dx + dy > 0 ? forward_stops_[axis].next(at[1 - axis], at[axis], most)
                           : backward_stops_[axis].previous(at[1 - axis], at[axis], most);
    }

    /// A gate is a node of the lane graph at which people step on and off the grid. Passing no cell removes it.
    void set_gate(NodeId node, std::optional<Cell> cell);
    bool has_gates() const { return !gates_.empty(); }
    bool is_gate(Cell cell) const { return gated_[0].test(cell.y, cell.x); }
    std::optional<Cell> cell_of_gate(NodeId node) const;
    void each_gate_in(CellRange range, const auto& visit) const {
        for (auto each = gates_.lower_bound({{range.low.x, range.low.y}, NodeId(0)});
             each != gates_.end() && each->first <= range.high; ++each) {
            if (each->first.y >= range.low.y && each->first.y <= range.high.y) {
                visit(each->first, each->second);
            }
        }
    }

private:
    /// Lines of bits, with a spare line and a spare bit on each side.
    class Bitmap {
    public:
        Bitmap() = default;
        Bitmap(std::size_t lines, std::size_t length, bool set)
            : stride_((length / 64) + 2), words_((lines + 2) * stride_, set ? UINT64_MAX : 0) {}

        std::span<std::uint64_t> line(std::int32_t row) { return {&words_[start_of(row)], stride_}; }
        bool test(std::int32_t row, std::int32_t at) const {
            const auto position = static_cast<std::size_t>(std::ptrdiff_t{at} + 1);
            return ((words_[start_of(row) + (position / 64)] >> (position % 64)) & 1U) != 0;
        }
        void set(std::int32_t row, std::int32_t at, bool value);
        /// Returns whether every bit from `first` to `last` is set.
        bool has_all(std::int32_t row, std::int32_t first, std::int32_t last) const;
        /// These two return the distance to the next set bit, or `most` if that is less. There must be such a bit.
        std::int32_t next(std::int32_t row, std::int32_t at, std::int32_t most) const {
            const auto position = static_cast<std::size_t>(std::ptrdiff_t{at} + 2);
            const std::uint64_t* word = &words_[start_of(row) + (position / 64)];
            std::uint64_t bits = *word >> (position % 64);
            std::int32_t steps = 1;
            for (auto passed = static_cast<std::int32_t>(64 - (position % 64)); bits == 0 && steps < most;
                 passed = 64) {
                steps += passed;
                bits = *++word;
            }
            return std::min(steps + std::countr_zero(bits), most);
        }
        std::int32_t previous(std::int32_t row, std::int32_t at, std::int32_t most) const {
            const auto position = static_cast<std::size_t>(at);
            const std::uint64_t* word = &words_[start_of(row) + (position / 64)];
            std::uint64_t bits = *word << (63 - (position % 64));
            std::int32_t steps = 1;
            for (auto passed = static_cast<std::int32_t>((position % 64) + 1); bits == 0 && steps < most; passed = 64) {
                steps += passed;
                bits = *--word;
            }
            return std::min(steps + std::countl_zero(bits), most);
        }

    private:
        std::size_t start_of(std::int32_t row) const {
            return static_cast<std::size_t>(std::ptrdiff_t{row} + 1) * stride_;
        }

        std::size_t stride_ = 0;
        Array<std::uint64_t> words_;
    };

    void set_open(Cell cell, bool open);
    /// Works out the stops of the rows and columns that pass through the range or beside it.
    void mark_stops(CellRange range);

    const Grid* grid_;
    std::int32_t width_;
    Cell size_;
    // Each pair has a bitmap by rows and one by columns.
    std::array<Bitmap, 2> open_;
    std::array<Bitmap, 2> gated_;
    std::array<Bitmap, 2> forward_stops_;
    std::array<Bitmap, 2> backward_stops_;
    std::set<std::pair<Cell, NodeId>> gates_;
    std::map<NodeId, Cell> gate_cells_;
    /// The working room of `refresh`: for each column, how many rows on end have `width_` free cells that end there.
    std::vector<std::int32_t> depths_;
};

} // namespace populace::nav

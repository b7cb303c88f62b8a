// Cells of a floor, and sets of them. A floor is at most 64 cells wide, so a row of a set is one word.

#pragma once

#include "map/buildings.hpp"

#include <bit>

namespace populace::buildings {

/// A cell, or a step from one cell to another.
struct Square {
    int x = 0;
    int y = 0;

    bool operator==(const Square&) const = default;
    Square operator+(Square other) const { return {x + other.x, y + other.y}; }
    Square operator-(Square other) const { return {x - other.x, y - other.y}; }
    Square operator*(int factor) const { return {x * factor, y * factor}; }
    Vector as_vector() const { return {static_cast<float>(x), static_cast<float>(y)}; }
    Vector middle() const { return as_vector() + Vector{0.5F, 0.5F}; }
    static Square under(Vector at) { return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))}; }
};

/// Toward the front wall, to the right, toward the back and to the left.
constexpr std::array<Square, 4> four_ways{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// The cells from `x0` and `y0` up to, but without, `x1` and `y1`.
struct Block {
    int x0 = 0;
    int y0 = 0;
    int x1 = 0;
    int y1 = 0;

    int width() const { return x1 - x0; }
    int depth() const { return y1 - y0; }
    int area() const { return width() * depth(); }
    Vector middle() const { return (Square{x0, y0} + Square{x1, y1}).as_vector() * 0.5F; }
    bool has(Square cell) const { return cell.x >= x0 && cell.x < x1 && cell.y >= y0 && cell.y < y1; }
    void each(const auto& visit) const {
        for (int y = y0; y < y1; ++y) {
            for (int x = x0; x < x1; ++x) {
                visit(Square{x, y});
            }
        }
    }
    /// Returns the block that has these two cells at opposite corners.
    static Block between(Square a, Square b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1, std::max(a.y, b.y) + 1};
    }
};

constexpr Block whole_grid{0, 0, most_indoor_cells, most_indoor_cells};

class CellSet {
public:
    /// Any cell may be asked about, even one that is off the grid.
    bool has(Square cell) const {
        return whole_grid.has(cell) && ((row(cell.y) >> static_cast<unsigned>(cell.x)) & 1U) != 0;
    }
    bool has(const Block& block) const {
        bool all = whole_grid.has({block.x0, block.y0}) && whole_grid.has({block.x1 - 1, block.y1 - 1});
        for (int y = block.y0; all && y < block.y1; ++y) {
            all = (~row(y) & mask_of(block)) == 0;
        }
        return all;
    }
    void add(Square cell) { row(cell.y) |= std::uint64_t{1} << static_cast<unsigned>(cell.x); }
    void remove(Square cell) { row(cell.y) &= ~(std::uint64_t{1} << static_cast<unsigned>(cell.x)); }
    void add(const Block& block) {
        for (int y = block.y0; y < block.y1; ++y) {
            row(y) |= mask_of(block);
        }
    }
    void remove(const Block& block) {
        for (int y = block.y0; y < block.y1; ++y) {
            row(y) &= ~mask_of(block);
        }
    }
    /// Returns the cells of this set that can be reached from `start` within it. The set lies within `rows`.
    CellSet joined_to(Square start, const Block& rows) const {
        CellSet found;
        found.add(start);
        const auto spread = [&](int y, int beside) {
            const std::uint64_t before = found.row(y);
            std::uint64_t now = (before | (beside >= rows.y0 && beside < rows.y1 ? found.row(beside) : 0)) & row(y);
            for (std::uint64_t last = 0; last != now;) {
                last = now;
                now |= ((now << 1U) | (now >> 1U)) & row(y);
            }
            found.row(y) = now;
            return now != before;
        };
        for (bool grew = true; grew;) {
            grew = false;
            for (int y = rows.y0; y < rows.y1; ++y) {
                grew = spread(y, y - 1) || grew;
            }
            for (int y = rows.y1 - 1; y >= rows.y0; --y) {
                grew = spread(y, y + 1) || grew;
            }
        }
        return found;
    }
    /// Returns whether this set has all of the other, which lies within `rows`.
    bool covers(const CellSet& other, const Block& rows) const {
        std::uint64_t missing = 0;
        for (int y = rows.y0; y < rows.y1; ++y) {
            missing |= other.row(y) & ~row(y);
        }
        return missing == 0;
    }

private:
    static std::uint64_t mask_of(const Block& block) {
        return (~std::uint64_t{0} >> static_cast<unsigned>(64 - block.width())) << static_cast<unsigned>(block.x0);
    }
    std::uint64_t row(int y) const { return rows_[static_cast<std::size_t>(y)]; }
    std::uint64_t& row(int y) { return rows_[static_cast<std::size_t>(y)]; }

    std::array<std::uint64_t, most_indoor_cells> rows_{};
};

/// A value for each cell of the grid.
template <class Value> class CellTable {
public:
    explicit CellTable(Value value) { values_.fill(value); }
    Value& operator[](Square cell) { return values_[index_of(cell)]; }
    Value operator[](Square cell) const { return values_[index_of(cell)]; }

private:
    static std::size_t index_of(Square cell) {
        return (static_cast<std::size_t>(cell.y) * most_indoor_cells) + static_cast<std::size_t>(cell.x);
    }

    std::array<Value, std::size_t{most_indoor_cells} * most_indoor_cells> values_;
};

/// A list that never allocates. It is for a floor's rooms, furniture and so on, which stop being added once it is full.
template <class Value, std::size_t most> class BoundedList {
public:
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    std::size_t room() const { return most - size_; }
    void clear() { size_ = 0; }
    Value& push_back(const Value& value) {
        POPULACE_ASSERT(size_ < most);
        return values_[size_++] = value;
    }
    Value& operator[](std::size_t index) { return values_[index]; }
    const Value& operator[](std::size_t index) const { return values_[index]; }
    Value* begin() { return values_.data(); }
    Value* end() { return values_.data() + size_; }
    const Value* begin() const { return values_.data(); }
    const Value* end() const { return values_.data() + size_; }

private:
    std::array<Value, most> values_{};
    std::size_t size_ = 0;
};

} // namespace populace::buildings

// How the world's ground lies on the chart, and the cells of its grid.
#pragma once

#include "viewer/geometry.hpp"

namespace populace::viewer {

/// A linear map from the plane to the chart, such as the slant of an isometric map.
struct Axes {
    Vec x{1, 0};
    Vec y{0, 1};

    Vec to_chart(Vec point) const { return x * point.x + y * point.y; }
    Vec from_chart(Vec point) const {
        return Vec{dot(right_of(point), y), dot(right_of(x), point)} * (1 / dot(right_of(x), y));
    }
    std::vector<Vec> corners_of(const Box& box) const {
        return {to_chart(box.low), to_chart({box.high.x, box.low.y}), to_chart(box.high),
                to_chart({box.low.x, box.high.y})};
    }
    /// Returns the box in the plane that holds all of a box on the chart.
    Box under(const Box& box) const {
        Box all;
        for (const Vec corner : box.corners()) {
            all.add(from_chart(corner));
        }
        return all;
    }
    bool is_upright() const { return x.y == 0 && y.x == 0; }
};

struct Cells {
    std::int64_t columns = 0;
    std::int64_t rows = 0;
    float side = 1; ///< In the world's metres.
    Vec origin;
    Axes axes; ///< Takes a column and a row to the chart, from `origin`.
    std::vector<std::uint8_t> blocked;

    bool has(std::int64_t column, std::int64_t row) const {
        return column >= 0 && row >= 0 && column < columns && row < rows;
    }
    std::size_t index_of(std::int64_t column, std::int64_t row) const {
        return static_cast<std::size_t>((row * columns) + column);
    }
    /// Cells outside the grid count as blocked. With `high`, only cells that also block sight count.
    bool is_blocked(std::int64_t column, std::int64_t row, bool high = false) const {
        const auto bars = [high](std::uint8_t cell) { return high ? cell == 1 : cell != 0; };
        return !has(column, row) || bars(blocked[index_of(column, row)]);
    }
    bool is_blocked(Vec point, bool high) const {
        const Vec cell = axes.from_chart(point - origin);
        return is_blocked(std::llround(std::floor(cell.x)), std::llround(std::floor(cell.y)), high);
    }
    Vec corner(std::int64_t column, std::int64_t row) const {
        return origin + axes.to_chart(corner_of(column, row, 1));
    }
    std::vector<Vec> outline() const { return {origin, corner(columns, 0), corner(columns, rows), corner(0, rows)}; }
    Box box() const { return Box::of(outline()); }
    /// Returns whether the grid is a whole country, and not a yard or a village.
    bool is_wide() const { return static_cast<float>(columns) * side >= 1000; }
};

} // namespace populace::viewer

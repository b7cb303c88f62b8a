// Tests points, lines and moving discs against the walls of a grid, which are its blocked and built-on cells. Bodies
// use these to keep out of walls, routes to drop needless corners, and the senses for lines of sight. Arguments are in
// metres, but most of the working is in cells from the grid's corner.

#include "nav/walls.hpp"

namespace populace::nav {
namespace {

std::int64_t cell_of(float cells) { return static_cast<std::int64_t>(std::floor(cells)); }

/// Returns the point's position in cells from the grid's corner.
Vector to_cells(const Grid& grid, Point point) { return (point - grid.origin) * (1 / grid.cell); }

bool is_blocked(const Grid& grid, std::int64_t x, std::int64_t y) {
    const auto columns = static_cast<std::int64_t>(grid.columns);
    const auto cell = static_cast<std::size_t>((y * columns) + x);
    return x < 0 || y < 0 || x >= columns || cell >= grid.blocked.size() || grid.bars(cell);
}

/// Sweeps a square of half-width `clearance` along the line, one column of cells at a time. Returns true if
/// `bars(x, y)` is false for every cell that the square touches.
bool crosses_none(const Grid& grid, Point from, Point to, float clearance, const auto& bars) {
    const Vector a = to_cells(grid, from.x <= to.x ? from : to);
    const Vector b = to_cells(grid, from.x <= to.x ? to : from);
    const float half = clearance / grid.cell;
    const auto height_at = [&](float x, float if_upright) {
        return b.x - a.x < 1e-4F ? if_upright : a.y + ((b.y - a.y) * (std::clamp(x, a.x, b.x) - a.x) / (b.x - a.x));
    };
    for (std::int64_t x = cell_of(a.x - half); x <= cell_of(b.x + half); ++x) {
        const float enters = height_at(static_cast<float>(x) - half, a.y);
        const float leaves = height_at(static_cast<float>(x + 1) + half, b.y);
        for (std::int64_t y = cell_of(std::min(enters, leaves) - half); y <= cell_of(std::max(enters, leaves) + half);
             ++y) {
            if (bars(x, y)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

bool is_blocked(const Grid& grid, Point point) {
    const std::optional<std::size_t> cell = grid.cell_at(point);
    return !cell || grid.bars(*cell);
}

bool is_clear(const Grid& grid, Point from, Point to, float clearance) {
    return crosses_none(grid, from, to, clearance,
                        [&grid](std::int64_t x, std::int64_t y) { return is_blocked(grid, x, y); });
}

bool is_in_line_of_sight(const Grid& grid, Point from, Point to) {
    return crosses_none(grid, from, to, 0, [&grid](std::int64_t x, std::int64_t y) {
        const auto columns = static_cast<std::int64_t>(grid.columns);
        const auto cell = static_cast<std::size_t>((y * columns) + x);
        const bool on_grid = x >= 0 && y >= 0 && x < columns && cell < grid.blocked.size();
        return on_grid && grid.bars(cell) && (grid.low.empty() || !grid.low[cell]);
    });
}

Point push_out(const Grid& grid, Point from, Point to, float radius) {
    if (is_blocked(grid, from)) {
        return to;
    }
    // A step that ends in a wall, or that is long enough to cross one, is not taken.
    const bool far = norm(to - from) > clearance_for(grid, radius);
    Point point = is_blocked(grid, to) || (far && !is_clear(grid, from, to, 0)) ? from : to;
    const float reach = clearance_for(grid, radius) / grid.cell;
    const Vector start = to_cells(grid, point);
    for (std::int64_t y = cell_of(start.y - reach); y <= cell_of(start.y + reach); ++y) {
        for (std::int64_t x = cell_of(start.x - reach); x <= cell_of(start.x + reach); ++x) {
            if (!is_blocked(grid, x, y)) {
                continue;
            }
            const Vector at = to_cells(grid, point);
            const Vector away{at.x - std::clamp(at.x, static_cast<float>(x), static_cast<float>(x + 1)),
                              at.y - std::clamp(at.y, static_cast<float>(y), static_cast<float>(y + 1))};
            point = point + unit(away) * (std::max(reach - norm(away), 0.0F) * grid.cell);
        }
    }
    return point;
}

} // namespace populace::nav

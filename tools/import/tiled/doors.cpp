// Finds the way through each door from the cells round it.
#include "import/tiled/doors.hpp"

#include <algorithm>

namespace populace::tools::tiled {
namespace {

std::vector<std::size_t> doorway_cells(const Thing& door, Grid& grid) {
    Outline outline = door.outline();
    // A point stands for a door one tile wide.
    if (const Box box = outline.box(); box.low == box.high) {
        const auto [low, high] = Box::around(box.low, 0.5);
        outline = {{low, {high.x, low.y}, high, {low.x, high.y}}};
    }
    std::vector<std::size_t> cells = grid.cells_under(outline);
    std::ranges::sort(cells);
    return cells;
}

/// Returns the centres of the open cells before and behind the doorway, if it has a wall on each side.
std::optional<Link> way_through(const Thing& door, const std::vector<std::size_t>& cells, const Grid& grid) {
    const Point middle = grid.centre(cells[cells.size() / 2]);
    const auto beyond = [&](Point way) {
        Point at = middle;
        for (auto cell = grid.cell_at(at); cell && std::ranges::binary_search(cells, *cell); cell = grid.cell_at(at)) {
            at = at + way * grid.side();
        }
        return at;
    };
    // Another door may be the second leaf of this one, so the wall is looked for a little further on too.
    const auto is_flanked = [&](Point way) {
        return grid.at(beyond(way)) != Cell::open || grid.at(beyond(way) + way) != Cell::open;
    };
    for (int degrees = 0; degrees < 180; degrees += door.map->layout.is_hexagonal() ? 30 : 90) {
        const Point way = turned({0, 1}, degrees);
        const Point side = turned(way, 90);
        const Point from = beyond(way);
        const Point to = beyond(way * -1);
        if (grid.at(from) == Cell::open && grid.at(to) == Cell::open && is_flanked(side) && is_flanked(side * -1)) {
            return Link{&door, grid.centre(grid.cell_nearest(from)), grid.centre(grid.cell_nearest(to))};
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<const Thing*> open_doors(const std::vector<Thing>& things, Grid& grid, Plan& plan) {
    std::vector<const Thing*> others;
    for (const Thing& door : things) {
        if (door.type != Thing::Type::door) {
            continue;
        }
        const std::vector<std::size_t> cells = doorway_cells(door, grid);
        const std::optional<Link> link = cells.empty() ? std::nullopt : way_through(door, cells, grid);
        if (!link) {
            others.push_back(&door);
            continue;
        }
        const bool locks = door.property("key") != nullptr || door.property("locked") != nullptr;
        for (const std::size_t cell : cells) {
            grid[cell] = locks ? Cell::door : Cell::open;
        }
        if (locks) {
            plan.links.push_back(*link);
        }
        ++plan.doors;
    }
    return others;
}

} // namespace populace::tools::tiled

// Finds a map's floor, and turns the marks on its cells into walls, water and open ground.
#include "import/tiled/marks.hpp"

#include <algorithm>
#include <cmath>

namespace populace::tools::tiled {

bool Marks::is_on_floor(std::size_t cell) const {
    constexpr double least = 3.5; // tiles
    std::vector<std::size_t> piece{cell};
    for (std::size_t i = 0; i < piece.size() && has(cell, floor); ++i) {
        for (const Point way : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
            const std::optional<std::size_t> next = grid_->cell_at(grid_->centre(piece[i]) + way * grid_->side());
            if (next && has(*next, floor) && std::ranges::count(piece, *next) == 0) {
                piece.push_back(*next);
            }
        }
        if (grid_->tiles_in(piece.size()) > least) {
            return true;
        }
    }
    return false;
}

bool Marks::has_floor(const Map& map) {
    constexpr std::size_t most_others_each = 20;
    bool found = false;
    std::size_t floors = 0;
    std::size_t others = 0;
    for (const Layer& layer : map.layers) {
        for_each_tile(layer, [&](std::uint32_t, std::int64_t x, std::int64_t y) {
            if (const auto cell = grid_->cell_at(ground_at(map, map.layout.centre_of(x, y) + layer.offset))) {
                ++(has(*cell, floor) ? floors : others);
                found = found || is_on_floor(*cell);
            }
        });
    }
    return found && floors * most_others_each >= others;
}

bool Marks::fill(const Map& map) {
    bool was_empty = false;
    const auto cover = [&](const std::vector<std::size_t>& cells) {
        for (const std::size_t cell : cells) {
            was_empty = was_empty || !has(cell, ground | blocked);
            set(cell, ground);
        }
    };
    if (const std::optional<Box> box = map.infinite ? extent_of(map) : std::nullopt) {
        cover(grid_->cells_in({{box->low, {box->high.x, box->low.y}, box->high, {box->low.x, box->high.y}}}));
    }
    grid_->spend(static_cast<std::size_t>(map.width * map.height));
    for (std::int64_t y = 0; y < map.height; ++y) {
        for (std::int64_t x = 0; x < map.width; ++x) {
            cover(grid_->cells_of_tile(map, map.layout.centre_of(x, y)));
        }
    }
    return was_empty;
}

void Marks::widen_hexagons(const Layout& layout, const Map& map) {
    const Affine view = layout.view();
    const Point first = view(grid_->corner()) - layout.centre_of(0, 0);
    const Point last = view(grid_->centre(grid_->size() - 1)) - layout.centre_of(0, 0);
    const Point step = (layout.centre_of(2, 2) - layout.centre_of(0, 0)) * 0.5;
    std::vector<bool> opened(grid_->size());
    const double half = 0.499 * grid_->side();
    for (std::int64_t y = std::llround(first.y / step.y) - 1; y <= std::llround(last.y / step.y) + 1; ++y) {
        for (std::int64_t x = std::llround(first.x / step.x) - 1; x <= std::llround(last.x / step.x) + 1; ++x) {
            const Point centre = layout.centre_of(x, y);
            if (grid_->at(ground_at(map, centre)) != Cell::open) {
                continue;
            }
            for (const Point shift : {Point{half, half}, Point{half, -half}, Point{-half, half}, Point{-half, -half}}) {
                for (const std::size_t cell : grid_->cells_of_tile(map, centre + view(shift))) {
                    opened[cell] = !has(cell, shape);
                }
            }
        }
    }
    for (std::size_t cell = 0; cell < opened.size(); ++cell) {
        if (opened[cell]) {
            (*grid_)[cell] = Cell::open;
        }
    }
}

void Marks::settle(const Source& source) {
    for (std::size_t cell = 0; cell < flags_.size(); ++cell) {
        if (has(cell, blocked)) {
            (*grid_)[cell] = has(cell, water) && !has(cell, wall) ? Cell::water : Cell::wall;
        } else {
            (*grid_)[cell] = has(cell, ground) ? Cell::open : Cell::outside;
        }
    }
    if (source.layout.is_hexagonal()) {
        widen_hexagons(source.layout, *std::ranges::find(source.maps, source.layout.tile,
                                                         [](const Map& map) { return map.layout.tile; }));
    }
}

} // namespace populace::tools::tiled

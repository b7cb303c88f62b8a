// Rasterizes shapes into the grid by scan lines.
#include "import/tiled/grid.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numbers>

namespace populace::tools::tiled {
namespace {

constexpr std::size_t most_steps = 500'000'000;
constexpr std::size_t steps_per_point = 20;
constexpr std::size_t steps_per_crossing = 100; // each crossing is stored and sorted

/// Returns the first of `count` cells whose centre is at or after `at`.
std::size_t first_from(double at, std::size_t count) {
    return static_cast<std::size_t>(std::clamp(std::ceil(at - 0.5), 0.0, static_cast<double>(count)));
}

void extend(std::optional<Box>& all, const Box& box) {
    all = all ? Outline{{all->low, all->high, box.low, box.high}}.box() : box;
}

/// Returns whether a convex outline that runs clockwise holds the point.
bool convex_holds(const Outline& outline, Point point) {
    Point last = outline.points.back();
    for (const Point corner : outline.points) {
        if ((corner.x - last.x) * (point.y - last.y) < (corner.y - last.y) * (point.x - last.x)) {
            return false;
        }
        last = corner;
    }
    return true;
}

} // namespace

std::optional<Box> extent_of(const Map& map) {
    std::optional<Box> centres;
    const auto take = [&](std::int64_t column, std::int64_t row, Point offset) {
        const Point at = ground_at(map, map.layout.centre_of(column, row) + offset);
        const Box box = centres.value_or(Box{at, at});
        centres = {{std::min(box.low.x, at.x), std::min(box.low.y, at.y)},
                   {std::max(box.high.x, at.x), std::max(box.high.y, at.y)}};
    };
    std::optional<Box> all;
    if (map.infinite) {
        for (const Layer& layer : map.layers) {
            for_each_tile(layer, [&](std::uint32_t, std::int64_t x, std::int64_t y) { take(x, y, layer.offset); });
            for (const Object& object : layer.objects) {
                const auto [low, high] = outline_of(map, layer, object).box();
                extend(all, {{std::floor(low.x), std::floor(low.y)},
                             {std::max(std::ceil(high.x), std::floor(low.x) + 1),
                              std::max(std::ceil(high.y), std::floor(low.y) + 1)}});
            }
        }
    } else {
        // Where rows or columns are staggered, the second from an edge may jut out furthest.
        for (const std::int64_t x : {std::int64_t{0}, std::int64_t{1}, map.width - 2, map.width - 1}) {
            for (const std::int64_t y : {std::int64_t{0}, std::int64_t{1}, map.height - 2, map.height - 1}) {
                take(std::clamp<std::int64_t>(x, 0, map.width - 1), std::clamp<std::int64_t>(y, 0, map.height - 1), {});
            }
        }
    }
    if (centres) {
        const Box tile = outline_of_tile(map, map.layout.centre_of(0, 0)).box();
        const Point half = (tile.high - tile.low) * 0.5;
        extend(all, {centres->low - half, centres->high + half});
    }
    return all;
}

Grid::Grid(const Source& source) : file_(source.file), tile_pixels_(source.layout.tile) {
    if (source.layout.is_hexagonal()) {
        side_ = 0.25;
        tiles_per_cell_ = side_ * side_ * 2 / std::numbers::sqrt3;
    }
    std::optional<Box> all;
    for (const Map& map : source.maps) {
        if (const std::optional<Box> extent = extent_of(map)) {
            extend(all, *extent);
        }
    }
    if (!all) {
        throw Failure(fmt::format("{}: this infinite map has no tiles and no objects; paint some ground", file_));
    }
    const auto nearest = [this](Point at) {
        return Point{std::floor((at.x / side_) + 0.5), std::floor((at.y / side_) + 0.5)};
    };
    const Point size = nearest(all->high) - nearest(all->low);
    corner_ = nearest(all->low) * side_;
    if (std::max(size.x, size.y) > most_side || size.x * size.y > most_cells || size.x * size.y < 1) {
        throw Failure(
            fmt::format("{}: this map reaches from tile {:.0f},{:.0f} to {:.0f},{:.0f}, and a grid has at most "
                        "{} cells and {} to a side; remove stray tiles and objects, or split it",
                        file_, corner_.x, corner_.y, all->high.x - 1, all->high.y - 1, most_cells, most_side));
    }
    columns_ = static_cast<std::size_t>(size.x);
    cells_.resize(columns_ * static_cast<std::size_t>(size.y));
}

std::optional<std::size_t> Grid::cell_at(Point point) const {
    const Point at = (point - corner_) * (1 / side_);
    const bool inside =
        at.x >= 0 && at.x < static_cast<double>(columns_) && at.y >= 0 && at.y < static_cast<double>(rows());
    return inside ? std::optional(cell_nearest(point)) : std::nullopt;
}

std::size_t Grid::cell_nearest(Point point) const {
    const auto among = [this](double at, std::size_t count) {
        return static_cast<std::size_t>(std::clamp(at / side_, 0.0, static_cast<double>(count - 1)));
    };
    return (among(point.y - corner_.y, rows()) * columns_) + among(point.x - corner_.x, columns_);
}

Point Grid::centre(std::size_t cell) const {
    const std::size_t row = cell / columns_;
    return corner_ + Point{static_cast<double>(cell % columns_) + 0.5, static_cast<double>(row) + 0.5} * side_;
}

Cell Grid::at(Point point) const {
    const std::optional<std::size_t> cell = cell_at(point);
    return cell ? cells_[*cell] : Cell::outside;
}

std::size_t Grid::count(Cell kind) const { return static_cast<std::size_t>(std::ranges::count(cells_, kind)); }

std::vector<Grid::Span> Grid::spans_of(const Outline& outline, bool along_rows) {
    const std::size_t lines = along_rows ? rows() : columns_;
    const auto local = [&](std::size_t i) {
        const Point point = (outline.points[i % outline.points.size()] - corner_) * (1 / side_);
        return along_rows ? point : Point{point.y, point.x};
    };
    spend(outline.points.size() * steps_per_point);
    std::vector<std::pair<std::size_t, double>> crossings;
    for (std::size_t i = 0; i + (outline.closed ? 0 : 1) < outline.points.size(); ++i) {
        const Point a = local(i);
        const Point b = local(i + 1);
        const std::size_t end = first_from(std::max(a.y, b.y), lines);
        for (std::size_t line = first_from(std::min(a.y, b.y), lines); line < end; ++line) {
            spend(steps_per_crossing);
            crossings.emplace_back(line, a.x + ((b.x - a.x) * (static_cast<double>(line) + 0.5 - a.y) / (b.y - a.y)));
        }
    }
    std::ranges::sort(crossings);
    // A closed shape crosses each line an even number of times.
    const std::size_t stride = outline.closed ? 2 : 1;
    std::vector<Span> spans;
    for (std::size_t i = 0; i < crossings.size(); i += stride) {
        spans.push_back({crossings[i].first, crossings[i].second, crossings[i + stride - 1].second});
    }
    return spans;
}

std::vector<std::size_t> Grid::cells_in(const Outline& outline) {
    std::vector<std::size_t> cells;
    for (const Span& span : spans_of(outline, true)) {
        const std::size_t end = first_from(span.to, columns_);
        for (std::size_t x = first_from(span.from, columns_); x < end; ++x) {
            cells.push_back((span.line * columns_) + x);
        }
    }
    spend(cells.size());
    return cells;
}

std::vector<std::size_t> Grid::cells_under(const Outline& outline) {
    std::vector<std::size_t> cells = outline.closed ? cells_in(outline) : std::vector<std::size_t>{};
    const auto add = [&](Point point) {
        if (const std::optional<std::size_t> cell = cell_at(point)) {
            cells.push_back(*cell);
        }
    };
    bool crossed = false;
    for (const bool along_rows : {true, false}) {
        for (const Span& span : spans_of(outline, along_rows)) {
            crossed = true;
            if (std::ceil(span.from - 0.5) == std::ceil(span.to - 0.5)) {
                const double along = (span.from + span.to) / 2;
                const double across = static_cast<double>(span.line) + 0.5;
                add(corner_ + (along_rows ? Point{along, across} : Point{across, along}) * side_);
            }
        }
    }
    if (!crossed) {
        add(outline.box().middle());
    }
    return cells;
}

const std::vector<std::size_t>& Grid::cells_of_tile(const Map& map, Point centre) {
    tile_cells_.clear();
    if (side_ == 1 && map.layout.tile == tile_pixels_) {
        if (const std::optional<std::size_t> cell = cell_at(ground_at(map, centre))) {
            tile_cells_.push_back(*cell);
        }
        return tile_cells_;
    }
    const Outline outline = outline_of_tile(map, centre);
    const std::size_t first = cell_nearest(outline.box().low);
    const std::size_t last = cell_nearest(outline.box().high);
    for (std::size_t y = first / columns_; y <= last / columns_; ++y) {
        for (std::size_t x = first % columns_; x <= last % columns_; ++x) {
            spend(1);
            if (convex_holds(outline, this->centre((y * columns_) + x))) {
                tile_cells_.push_back((y * columns_) + x);
            }
        }
    }
    return tile_cells_;
}

void Grid::spend(std::size_t steps) {
    spent_ += steps;
    if (spent_ > most_steps) {
        throw Failure(fmt::format("{}: this map's shapes are too many and too large to lay on its grid; remove those "
                                  "that overlap, or paint a collision layer and name it with --collision-layer",
                                  file_));
    }
}

} // namespace populace::tools::tiled

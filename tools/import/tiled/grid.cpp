// Rasterizes shapes into the grid by scan lines.
#include "import/tiled/grid.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools::tiled {
namespace {

constexpr std::size_t most_steps = 500'000'000;
constexpr std::size_t steps_per_point = 20;
constexpr std::size_t steps_per_crossing = 100; // each crossing is stored and sorted

/// Returns the first of `count` cells whose centre is at or after `at`.
std::size_t first_from(double at, std::size_t count) {
    return static_cast<std::size_t>(std::clamp(std::ceil(at - 0.5), 0.0, static_cast<double>(count)));
}

Box extent_of(const Map& map) {
    if (!map.infinite) {
        return {{}, {static_cast<double>(map.width), static_cast<double>(map.height)}};
    }
    std::optional<Box> all;
    const auto take = [&all](Point first, Point last) {
        const Box box = all.value_or(Box{first, first});
        all = {{std::min(box.low.x, first.x), std::min(box.low.y, first.y)},
               {std::max({box.high.x, first.x + 1, last.x}), std::max({box.high.y, first.y + 1, last.y})}};
    };
    for (const Layer& layer : map.layers) {
        const Point shift{std::floor((layer.offset.x / map.tile_size.x) + 0.5),
                          std::floor((layer.offset.y / map.tile_size.y) + 0.5)};
        for_each_tile(layer, [&](std::uint32_t, std::int64_t x, std::int64_t y) {
            const Point cell{static_cast<double>(x) + shift.x, static_cast<double>(y) + shift.y};
            take(cell, cell);
        });
        for (const Object& object : layer.objects) {
            const auto [low, high] = outline_of(map, layer, object).box();
            take({std::floor(low.x), std::floor(low.y)}, {std::ceil(high.x), std::ceil(high.y)});
        }
    }
    if (!all) {
        throw Failure(fmt::format("{}: this infinite map has no tiles and no objects; paint some ground", map.file));
    }
    return *all;
}

} // namespace

Grid::Grid(const Map& map) : file_(map.file) {
    const auto [low, high] = extent_of(map);
    const Point size{high.x - low.x, high.y - low.y};
    if (std::max(size.x, size.y) > most_side || size.x * size.y > most_cells) {
        throw Failure(fmt::format("{}: this map reaches from tile {},{} to {},{}, and a grid has at most {} cells and "
                                  "{} to a side; remove stray tiles and objects, or split it",
                                  file_, low.x, low.y, high.x - 1, high.y - 1, most_cells, most_side));
    }
    corner_ = low;
    columns_ = static_cast<std::size_t>(size.x);
    blocked_.resize(columns_ * static_cast<std::size_t>(size.y));
}

std::optional<std::size_t> Grid::cell_at(Point point) const {
    const bool inside = point.x >= corner_.x && point.x < corner_.x + static_cast<double>(columns_) &&
                        point.y >= corner_.y && point.y < corner_.y + static_cast<double>(rows());
    return inside ? std::optional(cell_nearest(point)) : std::nullopt;
}

std::size_t Grid::cell_nearest(Point point) const {
    const auto among = [](double at, std::size_t count) {
        return static_cast<std::size_t>(std::clamp(at, 0.0, static_cast<double>(count - 1)));
    };
    return (among(point.y - corner_.y, rows()) * columns_) + among(point.x - corner_.x, columns_);
}

Point Grid::centre(std::size_t cell) const {
    const std::size_t row = cell / columns_;
    return {corner_.x + static_cast<double>(cell % columns_) + 0.5, corner_.y + static_cast<double>(row) + 0.5};
}

std::vector<Grid::Span> Grid::spans_of(const Outline& outline, bool along_rows) {
    const std::size_t lines = along_rows ? rows() : columns_;
    const auto local = [&](std::size_t i) {
        const Point& point = outline.points[i % outline.points.size()];
        return along_rows ? Point{point.x - corner_.x, point.y - corner_.y}
                          : Point{point.y - corner_.y, point.x - corner_.x};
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

void Grid::block(Point point) {
    if (const std::optional<std::size_t> cell = cell_at(point)) {
        blocked_[*cell] = true;
    }
}

void Grid::block(const Outline& outline) {
    for (const std::size_t cell : cells_in(outline)) {
        blocked_[cell] = true;
    }
    bool crossed = false;
    for (const bool along_rows : {true, false}) {
        for (const Span& span : spans_of(outline, along_rows)) {
            crossed = true;
            if (std::ceil(span.from - 0.5) == std::ceil(span.to - 0.5)) {
                const double along = (span.from + span.to) / 2;
                const double across = static_cast<double>(span.line) + 0.5;
                block({corner_.x + (along_rows ? along : across), corner_.y + (along_rows ? across : along)});
            }
        }
    }
    if (!crossed) {
        block(outline.box().middle());
    }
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

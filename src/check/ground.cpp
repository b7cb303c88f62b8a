// Warns of mistakes to do with the map's grid of cells: a place that is off the grid, a gap between walls that a body
// cannot pass, and a kind's footprint in a world with no grid. It runs after every load, as part of
// `warn_of_likely_mistakes`.

#include "check/review.hpp"
#include "core/text.hpp"

namespace populace::check {
namespace {

/// Looks along each row and column for a gap of at most `widest` cells between two blocked cells. Returns the centre of
/// the first cell of one such gap, or nothing if there is none.
std::optional<Point> find_narrow_gap(const Grid& grid, std::size_t widest) {
    const std::size_t rows = grid.blocked.size() / grid.columns;
    for (std::size_t cell = 0; cell < grid.blocked.size(); ++cell) {
        const std::size_t x = cell % grid.columns;
        const std::size_t y = cell / grid.columns;
        for (const auto& [step, room] : {std::pair{std::size_t{1}, grid.columns - x}, {grid.columns, rows - y}}) {
            std::size_t run = 1;
            while (grid.blocked[cell] && run <= widest && run + 1 < room && !grid.blocked[cell + (run * step)]) {
                ++run;
            }
            if (run > 1 && grid.blocked[cell + (run * step)]) {
                const Vector in{static_cast<float>(x + (step == 1 ? 1 : 0)),
                                static_cast<float>(y + (step == 1 ? 0 : 1))};
                return grid.origin + (in + Vector{0.5F, 0.5F}) * grid.cell;
            }
        }
    }
    return std::nullopt;
}

void check_grid(const Content& content, const Map& map, Report& report) {
    // Where there are lanes outdoors, the blocked cells and the edge of the grid are not walls.
    if (map.grid.columns == 0 || std::ranges::count(map.lanes, outdoors, &Lane::area) > 0) {
        return;
    }
    for (const Place& place : map.places) {
        if (place.area == outdoors && !map.grid.cell_at(place.position)) {
            report.warn(place.where, cat(in_quotes(place.name), " is off the grid; move it, or add to the map's rows"));
        }
    }
    const auto widest = std::ranges::max_element(content.archetypes, {}, &Archetype::radius);
    const double across = widest != content.archetypes.end() ? 2 * widest->radius : 0;
    if (const std::optional<Point> gap = find_narrow_gap(map.grid, static_cast<std::size_t>(across / map.grid.cell))) {
        report.warn(widest->where, cat(in_quotes(widest->name), " has bodies ", across,
                                       " m wide, and routes may lead "
                                       "them into gaps that are no wider, as at ",
                                       gap->x, ",", gap->y, "; lower their radius, or use larger cells"));
    }
}

} // namespace

void check_ground(const Review& review) {
    const Map& map = review.map;
    check_grid(review.content, review.map, review.report);
    for (const Kind& kind : map.kinds) {
        if (kind.footprint.x > 0 && map.grid.columns == 0) {
            review.report.warn(kind.where,
                               cat("the footprint of ", in_quotes(kind.name),
                                   " blocks nothing without a grid; add [wilds] or the rows of [map], or remove it"));
        }
    }
}

} // namespace populace::check

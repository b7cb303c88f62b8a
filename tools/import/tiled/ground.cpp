// Flood fills the grid's regions, and finds nearby cells and free rectangles.
#include "import/tiled/ground.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace populace::tools::tiled {
namespace {

constexpr std::size_t none = SIZE_MAX;

/// Flood fills breadth first, copying each queued cell's mark to its unmarked neighbours.
/// Diagonal neighbours are not joined, since a walk cuts no corners.
void spread(const Grid& grid, std::vector<std::size_t> queue, std::vector<std::size_t>& marks, const auto& passes) {
    const std::size_t columns = grid.columns();
    std::size_t layer = 0;
    while (layer < queue.size()) {
        const std::size_t end = queue.size();
        for (std::size_t way = 0; way < 4; ++way) {
            for (std::size_t i = layer; i < end; ++i) {
                const std::size_t cell = queue[i];
                const std::size_t next =
                    std::array{cell >= columns ? cell - columns : none, cell % columns > 0 ? cell - 1 : none,
                               (cell + 1) % columns > 0 ? cell + 1 : none, cell + columns}[way];
                if (next < marks.size() && marks[next] == none && passes(grid.at(next))) {
                    marks[next] = marks[cell];
                    queue.push_back(next);
                }
            }
        }
        layer = end;
    }
}

std::uint64_t interleaved(std::uint64_t x, std::uint64_t y) {
    std::uint64_t bits = 0;
    for (unsigned bit = 0; bit < 16; ++bit) {
        bits |= (((x >> bit) & 1U) | (((y >> bit) & 1U) << 1U)) << (2 * bit);
    }
    return bits;
}

} // namespace

std::vector<std::size_t> regions_of(const Grid& grid) {
    std::vector<std::size_t> parts(grid.size(), none);
    std::size_t count = 0;
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        if (grid.at(cell) == Cell::open && parts[cell] == none) {
            parts[cell] = count++;
            spread(grid, {cell}, parts, [](Cell each) { return each == Cell::open; });
        }
    }
    return parts;
}

Ground::Ground(const Grid& grid, const std::vector<Point>& sights) : grid_(&grid) {
    const std::vector<std::size_t> parts = regions_of(grid);
    std::vector<std::size_t> sizes;
    for (const std::size_t part : parts) {
        if (part != none) {
            sizes.resize(std::max(sizes.size(), part + 1));
            ++sizes[part];
        }
    }
    std::vector<std::size_t> scores = sizes;
    for (const Point& sight : sights) {
        if (const auto cell = grid.cell_at(sight); cell && parts[*cell] != none) {
            scores[parts[*cell]] += sizes[parts[*cell]];
        }
    }
    const auto best = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
    settle(parts, best);
}

Ground Ground::through_doors() const {
    Ground wider = *this;
    if (grid_->count(Cell::door) > 0) {
        std::vector<std::size_t> parts(grid_->size(), none);
        parts[nearest_.front()] = 0;
        spread(*grid_, {nearest_.front()}, parts, [](Cell each) { return each == Cell::open || each == Cell::door; });
        wider.settle(parts, 0);
    }
    return wider;
}

Ground Ground::without(const std::vector<bool>& marked) const {
    std::vector<std::size_t> parts(grid_->size(), none);
    for (std::size_t cell = 0; cell < parts.size(); ++cell) {
        parts[cell] = holds(cell) && !marked[cell] ? 0 : none;
    }
    Ground rest = *this;
    rest.settle(parts, 0);
    return rest;
}

void Ground::settle(const std::vector<std::size_t>& parts, std::size_t own) {
    nearest_.assign(grid_->size(), none);
    std::vector<std::size_t> cells;
    for (std::size_t cell = 0; cell < grid_->size(); ++cell) {
        if (parts[cell] == own && grid_->at(cell) == Cell::open) {
            nearest_[cell] = cell;
            cells.push_back(cell);
        }
    }
    size_ = cells.size();
    spread(*grid_, std::move(cells), nearest_, [](Cell) { return true; });
}

bool Ground::holds(Point point) const {
    const std::optional<std::size_t> cell = grid_->cell_at(point);
    return cell && holds(*cell);
}

bool Ground::holds(const Box& box) const {
    const std::optional<std::size_t> first = grid_->cell_at(box.low);
    const std::optional<std::size_t> last = grid_->cell_at(box.high - Point{1e-6, 1e-6});
    if (!first || !last) {
        return false;
    }
    const std::size_t columns = grid_->columns();
    for (std::size_t y = *first / columns; y <= *last / columns; ++y) {
        for (std::size_t x = *first % columns; x <= *last % columns; ++x) {
            if (!holds((y * columns) + x)) {
                return false;
            }
        }
    }
    return true;
}

Point Ground::nearest(Point point) const { return grid_->centre(nearest_[grid_->cell_nearest(point)]); }

std::optional<Box> Ground::largest_box(const std::vector<std::size_t>& cells) const {
    // Each cell stores the tallest column that ends in it, and how far that column can be widened to each side.
    struct Reach {
        std::size_t height = 0;
        std::size_t left = 0;
        std::size_t right = 0;
    };
    const std::size_t columns = grid_->columns();
    std::vector<std::size_t> own;
    std::ranges::copy_if(cells, std::back_inserter(own), [this](std::size_t cell) { return holds(cell); });
    std::vector<Reach> reaches(own.size());
    std::optional<Box> best;
    std::size_t largest = 0;
    std::size_t above = 0;
    for (std::size_t first = 0, end = 0; first < own.size(); first = end) {
        for (end = first + 1; end < own.size() && own[end] == own[end - 1] + 1 && own[end] % columns > 0;) {
            ++end;
        }
        for (std::size_t i = first; i < end; ++i) {
            while (own[above] + columns < own[i]) {
                ++above;
            }
            const Reach upper = own[above] + columns == own[i] ? reaches[above] : Reach{0, none, none};
            const Reach reach{upper.height + 1, std::min(upper.left, i - first), std::min(upper.right, end - 1 - i)};
            reaches[i] = reach;
            if (const std::size_t area = reach.height * (reach.left + 1 + reach.right); area > largest) {
                const Point low = grid_->centre(own[i] - reach.left - ((reach.height - 1) * columns));
                const Point high = grid_->centre(own[i] + reach.right);
                best = {Box::around(low, grid_->side() / 2).low, Box::around(high, grid_->side() / 2).high};
                largest = area;
            }
        }
    }
    return best;
}

std::vector<std::size_t> Ground::tour() const {
    std::vector<std::pair<std::uint64_t, std::size_t>> ranked;
    for (std::size_t cell = 0; cell < grid_->size(); ++cell) {
        if (holds(cell)) {
            ranked.emplace_back(interleaved(cell % grid_->columns(), cell / grid_->columns()), cell);
        }
    }
    std::ranges::sort(ranked);
    std::vector<std::size_t> cells(ranked.size());
    std::ranges::transform(ranked, cells.begin(), [](const auto& each) { return each.second; });
    return cells;
}

} // namespace populace::tools::tiled

// Lists each polygon under the cells that it reaches into, one row of cells at a time.

#include "nav/floor_index.hpp"

#include <numeric>

namespace populace::nav {

void FloorIndex::each_cell(const Outline& corners, const auto& visit) const {
    // The slack keeps rounding from leaving out a cell.
    const float slack = side_ / 32;
    const Bounds box = widened(bounds_of(corners), slack);
    if (!overlap(box, extent_)) {
        return;
    }
    const auto column_of = [this](float x) { return cell_of(std::clamp(x, extent_.x0, extent_.x1) - extent_.x0); };
    const auto row_of = [this](float y) { return cell_of(std::clamp(y, extent_.y0, extent_.y1) - extent_.y0); };
    for (std::size_t row = row_of(box.y0); row <= row_of(box.y1); ++row) {
        const float low = extent_.y0 + (static_cast<float>(row) * side_) - slack;
        const float high = low + side_ + (2 * slack);
        Bounds strip = no_bounds;
        Point previous = corners.back();
        for (const Point corner : corners) {
            const float rise = corner.y - previous.y;
            if (std::max(previous.y, corner.y) >= low && std::min(previous.y, corner.y) <= high) {
                for (const auto& [y, end] : {std::pair{low, 0.0F}, {high, 1.0F}}) {
                    const float share = rise == 0 ? end : std::clamp((y - previous.y) / rise, 0.0F, 1.0F);
                    strip = joined(strip, bounds_at(blend(previous, corner, share)));
                }
            }
            previous = corner;
        }
        for (std::size_t column = column_of(strip.x0 - slack);
             !strip.is_empty() && column <= column_of(strip.x1 + slack); ++column) {
            visit((row * columns_) + column);
        }
    }
}

FloorIndex::FloorIndex(const Bounds& extent, std::span<const Item> items) : extent_(extent) {
    constexpr std::size_t cells_for_each_item = 8;
    const auto cells = [this] {
        return static_cast<double>(cell_of(extent_.x1 - extent_.x0) + 1) *
               static_cast<double>(cell_of(extent_.y1 - extent_.y0) + 1);
    };
    while (cells() > static_cast<double>(cells_for_each_item * (items.size() + 1))) {
        side_ *= 2;
    }
    columns_ = cell_of(extent_.x1 - extent_.x0) + 1;
    // The first pass counts, and the second fills each cell's rows from their end.
    starts_.resize(static_cast<std::size_t>(cells()) + 1);
    for (const Item& item : items) {
        each_cell(*item.corners, [this](std::size_t cell) { ++starts_[cell]; });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    rows_.resize(starts_.back());
    for (const Item& item : items) {
        each_cell(*item.corners, [&](std::size_t cell) { rows_[--starts_[cell]] = item.row; });
    }
}

} // namespace populace::nav

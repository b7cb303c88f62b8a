// Finds the polygon under a point of the open floor between solids. A town has tens of thousands of those, and each
// body asks in each step, so they are listed by the cells of a grid rather than searched for in a tree.

#pragma once

#include "map/outline.hpp"

namespace populace::nav {

class FloorIndex {
public:
    struct Item {
        const Outline* corners = nullptr; ///< Convex and anticlockwise.
        std::uint32_t row = 0;
    };

    FloorIndex() = default;
    /// Covers `extent`.
    FloorIndex(const Bounds& extent, std::span<const Item> items);

    /// Returns rows among which are all that hold the point. Returns none outside the extent.
    std::span<const std::uint32_t> near(Point point) const {
        if (!overlap(extent_, bounds_at(point))) {
            return {};
        }
        const std::size_t cell = (cell_of(point.y - extent_.y0) * columns_) + cell_of(point.x - extent_.x0);
        return std::span(rows_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
    }

private:
    std::size_t cell_of(float metres) const { return static_cast<std::size_t>(metres / side_); }
    void each_cell(const Outline& corners, const auto& visit) const;

    Bounds extent_ = no_bounds;
    float side_ = 4;
    std::size_t columns_ = 0;
    std::vector<std::uint32_t> starts_; ///< By cell, where its rows begin, and then the total.
    std::vector<std::uint32_t> rows_;
};

} // namespace populace::nav

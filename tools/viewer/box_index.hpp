// A spatial hash for the things on a chart.
#pragma once

#include "viewer/geometry.hpp"

#include <unordered_map>

namespace populace::viewer {

/// Stores items with bounding boxes, and finds those in a region.
template <class Item> class BoxIndex {
public:
    /// `side` is the metres across a square of the hash, which should be a few times those of an item.
    explicit BoxIndex(float side = 40) : side_(side) {}

    Item& add(Item item, const Box& box) {
        const auto row = static_cast<std::uint32_t>(items.size());
        boxes_.push_back(box);
        if (squares_in(box) > 64) {
            large_.push_back(row);
        } else {
            each_square(box, side_, [&](std::int64_t x, std::int64_t y) { squares_[key_of(x, y)].push_back(row); });
        }
        return items.emplace_back(std::move(item));
    }

    /// Returns the items whose boxes overlap `box`, in the order in which they were added.
    std::vector<const Item*> within(const Box& box) const {
        std::vector<const Item*> found;
        const auto consider = [&](std::uint32_t row) {
            if (boxes_[row].meets(box)) {
                found.push_back(&items[row]);
            }
        };
        // For a large query, testing every box is quicker than gathering and sorting the candidates.
        if (30 * squares_in(box) > static_cast<float>(items.size())) {
            for (std::uint32_t row = 0; row < items.size(); ++row) {
                consider(row);
            }
            return found;
        }
        std::ranges::for_each(large_, consider);
        each_square(box, side_, [&](std::int64_t x, std::int64_t y) {
            if (const auto square = squares_.find(key_of(x, y)); square != squares_.end()) {
                std::ranges::for_each(square->second, consider);
            }
        });
        std::ranges::sort(found);
        found.erase(std::ranges::unique(found).begin(), found.end());
        return found;
    }

    std::size_t row_of(const Item* item) const { return static_cast<std::size_t>(item - items.data()); }

    std::vector<Item> items;

private:
    static std::int64_t key_of(std::int64_t x, std::int64_t y) { return (y * 1'000'003) + x; }
    float squares_in(const Box& box) const { return ((box.size().x / side_) + 1) * ((box.size().y / side_) + 1); }

    float side_;
    std::vector<Box> boxes_;
    std::vector<std::uint32_t> large_;
    std::unordered_map<std::int64_t, std::vector<std::uint32_t>> squares_;
};

} // namespace populace::viewer

// Files each straight stretch of road by its box, and tests segments against those that are near.

#include "nav/carriageways.hpp"

#include "map/outline.hpp"

namespace populace::nav {

Carriageways::Carriageways(std::span<const Road> roads) {
    std::vector<BoxTree::Item> items;
    for (const Road& road : roads) {
        for (std::size_t i = 1; i < road.points.size(); ++i) {
            Box box;
            box.add(road.points[i - 1]);
            box.add(road.points[i]);
            box.bounds = widened(box.bounds, road.width / 2);
            items.push_back({box, static_cast<std::uint32_t>(stretches_.size())});
            stretches_.push_back({road.points[i - 1], road.points[i], road.width / 2, road.shared});
        }
    }
    tree_ = BoxTree(std::move(items));
}

bool Carriageways::meets(Point from, Point to, float margin, bool with_shared) const {
    constexpr float headroom = 2;
    bool found = false;
    tree_.each_within(widened(joined(bounds_at(from), bounds_at(to)), margin), [&](std::uint32_t row) {
        const Stretch& road = stretches_[row];
        const float reach = road.half_width + margin;
        if (found || (road.shared && !with_shared) ||
            std::abs(blend(road.from, road.to, share_along(from, road.from, road.to)).z - from.z) > headroom) {
            return;
        }
        found = is_within(from, road.from, road.to, reach) || is_within(to, road.from, road.to, reach) ||
                is_within(road.from, from, to, reach) || is_within(road.to, from, to, reach) ||
                segments_cross(from, to, road.from, road.to);
    });
    return found;
}

} // namespace populace::nav

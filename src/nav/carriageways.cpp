// Files each straight stretch of road by its box, and tests segments against those that are near.

#include "nav/carriageways.hpp"

#include "map/outline.hpp"

namespace populace::nav {
namespace {

/// Metres of height beyond which a road passes over or under someone.
constexpr float headroom = 2;

} // namespace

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

Vector Carriageways::kerb_beside(Point from, Point to, float reach) const {
    constexpr float clear_of_it = 0.15F;
    const Point middle = blend(from, to, 0.5);
    Vector found;
    std::pair best(reach, UINT32_MAX);
    tree_.each_within(widened(bounds_at(middle), reach), [&](std::uint32_t row) {
        const Stretch& road = stretches_[row];
        const Point foot = blend(road.from, road.to, share_along(middle, road.from, road.to));
        const Vector across = right_of(unit(road.to - road.from));
        const Vector inward = across * (dot(across, to - road.from) > 0 ? -1.0F : 1.0F);
        const float gap = dot(road.from - to, inward) - road.half_width;
        const std::pair own(norm(middle - foot) - road.half_width, row);
        if (!road.shared && own < best && gap >= 0 && dot(road.from - from, inward) > road.half_width - 1 &&
            std::abs(dot(unit(to - from), across)) < 0.5F && std::abs(foot.z - middle.z) < headroom) {
            best = own;
            found = inward * std::max(gap - clear_of_it, 0.01F);
        }
    });
    return found;
}

} // namespace populace::nav

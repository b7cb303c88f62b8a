// Cuts the roads into straight pieces, and lays the stripes of each crossing along the lane that leads over it.
#include "viewer/carriageways.hpp"

#include "common/wrapper.hpp"

namespace populace::viewer {
namespace {

void add_stripes(const Carriageway& road, Vec middle, const BoxIndex<Walkway>& walkways, BoxIndex<Stripe>& stripes) {
    constexpr float pitch = 1;
    constexpr float half_length = 1.4F;
    const Vec along = unit(road.to - road.from);
    Vec across = right_of(along);
    for (const Walkway* walkway : walkways.within(Box::round(middle, 0.3F))) {
        const Vec way = unit(walkway->to - walkway->from);
        if (const float share = dot(way, right_of(along));
            std::abs(share) > 0.6F && length(nearest_on(middle, walkway->from, walkway->to) - middle) < 0.3F) {
            across = way * (1 / share);
        }
    }
    const int count = static_cast<int>(road.width / pitch);
    for (int i = 0; i < count; ++i) {
        const Vec at = middle + across * (pitch * (static_cast<float>(i) - (static_cast<float>(count - 1) / 2)));
        stripes.add({at - along * half_length, at + along * half_length}, Box::round(at, half_length));
    }
}

} // namespace

Carriageways::Carriageways(const tools::Simulation& simulation, const std::function<Vec(populace_point)>& from_world,
                           const BoxIndex<Walkway>& walkways) {
    for (const populace_road& road : tools::require(simulation->get_roads())) {
        const std::vector<populace_point> points = tools::items_of<populace_point>(road.points);
        std::vector<Carriageway> own;
        float along = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Carriageway& piece = own.emplace_back(Carriageway{from_world(points[i - 1]),
                                                                    from_world(points[i]),
                                                                    road.width,
                                                                    (points[i - 1].z + points[i].z) / 2,
                                                                    along,
                                                                    {road.lanes_forward, road.lanes_backward},
                                                                    road.shared});
            pieces.add(piece, Box::of(std::array{piece.from, piece.to}).grown((road.width / 2) + 3));
            along += length(piece.to - piece.from);
        }
        for (const populace_point point : tools::items_of<populace_point>(road.crossings)) {
            const Vec middle = from_world(point);
            const auto away = [middle](const Carriageway& each) {
                return length(nearest_on(middle, each.from, each.to) - middle);
            };
            if (point.z > -1) {
                add_stripes(std::ranges::min(own, {}, away), middle, walkways, stripes);
            }
        }
    }
}

bool Carriageways::hold(Vec point, float margin) const {
    return std::ranges::any_of(pieces.within(Box::round(point, std::max(margin, 0.0F))), [&](const Carriageway* each) {
        return !each->shared && each->z > -1 && each->holds(point, margin);
    });
}

} // namespace populace::viewer

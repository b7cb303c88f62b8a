#include "space/space.hpp"

#include "core/text.hpp"

#include <map>

namespace populace {

Space::Space(const Map& map, bool inhabited, Report& report) : map_(&map), graph_(map, report) {
    spots_.reserve(map.places.size());
    for (const Place& place : map.places) {
        spots_.add(graph_.attach(place.position, place.area));
    }
    warn_of_islands(report);
    if (inhabited && !report.failed()) {
        Search search(graph_);
        labels_ = HubLabels(graph_, search);
        nearby_ = Nearby(map, graph_, spots_, report);
    }
}

void Space::warn_of_islands(Report& report) const {
    std::map<std::uint32_t, std::size_t> sizes;
    for (const Spot& spot : spots_) {
        ++sizes[graph_.component(spot)];
    }
    if (sizes.size() < 2) {
        return;
    }
    const std::uint32_t mainland =
        std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; })->first;
    for (const PlaceId id : spots_.ids()) {
        if (graph_.component(spots_[id]) != mainland) {
            const Place& place = map_->places[id];
            report.warn(place.where, cat(in_quotes(place.name), " cannot be reached from most other places; join its "
                                                                "lane to another at a shared point, or add a door"));
        }
    }
}

Spot Space::spot(Stance stance) const {
    Spot spot = spots_[stance.place];
    if (map_->admissions[stance.place].bounded) {
        const Bounds& bounds = map_->places[stance.place].bounds;
        const auto across = [](float from, float to, std::uint16_t share) {
            return from + ((to - from) * static_cast<float>(share) / UINT16_MAX);
        };
        spot.point.x = across(bounds.x0, bounds.x1, stance.x);
        spot.point.y = across(bounds.y0, bounds.y1, stance.y);
        spot.spur = spot.edge ? length_between(spot.point, graph_.lane_point(spot)) : 0;
    }
    return spot;
}

Length Space::length(const Spot& from, const Spot& to, Search& search) const {
    if (const Length direct = LaneGraph::direct(from, to); direct != unreachable) {
        return direct;
    }
    const std::optional<Length> known = labels_.length(graph_, from, to, search);
    return known ? *known : search_length(graph_, from, to, search);
}

} // namespace populace

#include "space/space.hpp"

#include "core/text.hpp"
#include "space/walls.hpp"

#include <map>

namespace populace {

Space::Space(const Map& map, bool inhabited, Report& report) : map_(&map), graph_(map, report), inhabited_(inhabited) {
    // Labels could not follow the buildings as they rise.
    if (inhabited && !report.failed() && !map.has_footprints()) {
        Search search(graph_);
        labels_ = HubLabels(graph_, search);
    }
    find_places(report);
    warn_of_islands(report);
}

void Space::find_places(Report& report) {
    spots_.clear();
    spots_.reserve(map_->places.size());
    for (const Place& place : map_->places) {
        spots_.add(graph_.attach(place.position, place.area));
    }
    if (inhabited_ && !report.failed()) {
        nearby_ = Nearby(*map_, graph_, spots_, report);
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
        if (graph_.component(spots_[id]) != mainland && !map_->admissions[id].gone && !map_->places[id].aloof) {
            const Place& place = map_->places[id];
            report.warn(place.where, cat(in_quotes(place.name), " cannot be reached from most other places; ",
                                         graph_.is_walled(place.area) ? "open a way to it in the map's rows"
                                                                      : "join its lane to another at a shared point",
                                         ", or add a door"));
        }
    }
}

Spot Space::spot(Stance stance) const {
    Spot spot = spots_[stance.place];
    if (map_->admissions[stance.place].bounded) {
        const Place& place = map_->places[stance.place];
        const auto across = [](float from, float to, std::uint16_t share) {
            return from + ((to - from) * static_cast<float>(share) / UINT16_MAX);
        };
        if (stance.y == Stance::on_slot) {
            const Point offset = *map_->fittings[place.fitting].slots[stance.x].offset;
            spot.point = {spot.point.x + offset.x, spot.point.y + offset.y, spot.point.z + offset.z};
        } else {
            spot.point.x = across(place.bounds.x0, place.bounds.x1, stance.x);
            spot.point.y = across(place.bounds.y0, place.bounds.y1, stance.y);
        }
        spot.spur = spot.edge ? length_between(spot.point, graph_.lane_point(spot)) : 0;
        // On a grid nobody has to go by way of a place's middle.
        if (graph_.is_walled(spot.area) && !is_blocked(map_->grid, spot.point)) {
            const Spot own = graph_.attach(spot.point, spot.area);
            return graph_.component(own) == graph_.component(spot) ? own : spot;
        }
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

Length Space::length_past_locks(const Spot& from, const Spot& to, Length unlocked, const Walker& walker,
                                Search& search) const {
    if (unlocked >= unreachable || LaneGraph::direct(from, to) != unreachable) {
        return unlocked;
    }
    const auto may_be_in_the_way = [&](std::size_t door) {
        const Point point = map_->doors[door].sides[0];
        return distance(from.point, point) + distance(point, to.point) <= (metres(unlocked) * 1.02) + 1 &&
               walker.is_barred_by(door);
    };
    if (std::ranges::none_of(map_->locked_doors, may_be_in_the_way)) {
        return unlocked;
    }
    // A search for a room that they cannot enter would go through the whole map.
    bool can_enter = from.area == to.area;
    for (std::size_t door = 0; door < map_->doors.size() && !can_enter; ++door) {
        const std::array<AreaId, 2>& areas = map_->doors[door].areas;
        can_enter =
            !map_->doors[door].gone && (areas[0] == to.area || (areas[1] == to.area && !walker.is_barred_by(door)));
    }
    return can_enter ? search_length(graph_, from, to, search, &walker) : unreachable;
}

} // namespace populace

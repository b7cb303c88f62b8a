#include "space/space.hpp"

#include "core/text.hpp"
#include "space/walls.hpp"

#include <map>

namespace populace {

Space::Space(const Map& map, bool inhabited, Report& report)
    : map_(&map), graph_(map, report), doorways_(map, graph_), inhabited_(inhabited) {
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
    ++search.work.lengths;
    const std::optional<Length> known = labels_.length(graph_, from, to, search);
    return known ? *known : search_length(graph_, from, to, search);
}

Length Space::length_past_locks(const Spot& from, const Spot& to, Length unlocked, const Walker& walker,
                                Search& search) const {
    if (unlocked >= unreachable || LaneGraph::direct(from, to) != unreachable) {
        return unlocked;
    }
    if (doorways_.cuts_off(graph_, from, to, walker)) {
        return unreachable;
    }
    if (!doorways_.may_divert(from, to, unlocked, walker)) {
        return unlocked;
    }
    // A search for a room that they cannot enter would go through the whole map.
    if (!doorways_.may_enter(from.area, to.area, walker)) {
        return unreachable;
    }
    if (const std::optional<Route> open = needs_search(unlocked) ? std::nullopt : open_route(from, to, search);
        open && !is_barred(graph_, walker, *open)) {
        return unlocked;
    }
    return search_length(graph_, from, to, search, &walker);
}

/// With every door open.
std::optional<Route> Space::open_route(const Spot& from, const Spot& to, Search& search) const {
    if (LaneGraph::direct(from, to) != unreachable) {
        return Route{from, to, {}, {}, {}};
    }
    ++search.work.routes;
    const std::optional<Route> known = labels_.route(graph_, from, to, search);
    return known ? known : search_route(graph_, from, to, search);
}

std::optional<Route> Space::route(const Spot& from, const Spot& to, Search& search, const Walker* walker) const {
    const std::optional<Route> open = open_route(from, to, search);
    if (!open || walker == nullptr || !is_barred(graph_, *walker, *open) ||
        doorways_.cuts_off(graph_, from, to, *walker) || !doorways_.may_enter(from.area, to.area, *walker)) {
        return open;
    }
    // A search that fails leaves the edges alone.
    const std::optional<Route> round = search_route(graph_, from, to, search, walker);
    return round ? round : open;
}

void Space::trace(const Spot& from, const Spot& to, Search& search, const Walker* walker) const {
    if (walker == nullptr && search.traced == std::array{from, to}) {
        return;
    }
    search.legs.clear();
    if (const std::optional<Route> found = route(from, to, search, walker)) {
        lay_legs(graph_, *found, search.legs);
    }
    search.traced = walker == nullptr ? std::optional(std::array{from, to}) : std::nullopt;
}

} // namespace populace

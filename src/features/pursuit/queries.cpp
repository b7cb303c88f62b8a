// Finds where people truly stand, indoors too, and what is within their reach from there.

#include "features/pursuit/queries.hpp"

#include "features/bodies/queries.hpp"
#include "features/buildings/floor_cache.hpp"
#include "features/buildings/paths.hpp"
#include "features/buildings/queries.hpp"
#include "features/buildings/spots.hpp"

namespace populace::pursuit {

Standpoint standpoint_at(const View& view, Point point, AreaId area) {
    const Buildings& all = view.map.buildings;
    const BuildingId building = area == outdoors && !all.rows.empty() ? all.at(point) : BuildingId{};
    const bool stands = building &&
                        buildings::building_of(view.content, view.map, view.state,
                                               all.tenants[all.rows[building].first_tenant].place) &&
                        all.rows[building].floor_at(point) >= 0 &&
                        all.rows[building].floor_at(point) < buildings::floors_of(view.map, view.state, building);
    return {point, area, stands ? building : BuildingId{}};
}

Standpoint standpoint_of(const View& view, PersonId id) {
    const bool walks = view.state.people[id].flags.has(PersonFlag::walking);
    if (const bodies::Body* body = bodies::body_of(view.state, id)) {
        Standpoint own{body->position, body->area};
        if (body->is_inside != 0) {
            own.building = row_of(view.state.sight.insides, id)->building;
        } else if (!walks) {
            own = standpoint_at(view, body->position, body->area);
        }
        own.velocity = body->velocity;
        return own;
    }
    if (const BuildingId building = buildings::building_around(view.content, view.map, view.state, id)) {
        return {buildings::pose_indoors(view, id, building).point, outdoors, building};
    }
    const Pose pose = pose_of(view, id);
    if (!walks) {
        return standpoint_at(view, pose.point, pose.area);
    }
    return {pose.point, pose.area, {}, pose.facing * static_cast<float>(speed_of(view.content, view.state, id))};
}

bool is_within_reach(const View& view, const Standpoint& own, const Standpoint& other, float metres) {
    if (own.building != other.building || norm(other.point - own.point) > metres) {
        return false;
    }
    if (own.building) {
        const Building& building = view.map.buildings.rows[own.building];
        const int floor = std::max(building.floor_at(own.point), 0);
        return std::abs(own.point.z - other.point.z) < 1 &&
               floor < buildings::floors_of(view.map, view.state, own.building) &&
               buildings::is_clear_view(buildings::floor_of(view.map, view.state, own.building, floor),
                                        building.to_cells(own.point), building.to_cells(other.point));
    }
    const nav::Walls walls = view.navigator.walls();
    return (own.area == other.area || (walls.is_tiled(own.area) && walls.is_tiled(other.area))) &&
           std::abs(other.point.z - own.point.z) <= std::max(metres, 2.0F) &&
           walls.is_in_earshot(own.point, other.point, own.area);
}

PlaceId tenant_at(const View& view, const Standpoint& at) {
    if (!at.building) {
        return {};
    }
    const int floor = std::clamp(view.map.buildings.rows[at.building].floor_at(at.point), 0,
                                 buildings::floors_of(view.map, view.state, at.building) - 1);
    return view.map.buildings.tenants[buildings::tenant_on(view.map, view.state, at.building, floor)].place;
}

bool covers(const Map& map, PlaceId place, const Standpoint& at) {
    const Place& own = map.places[place];
    if (map.admissions[place].gone || own.area != at.area || std::abs(own.position.z - at.point.z) > 2.5F) {
        return false;
    }
    const bool is_at_hand = norm(own.position - at.point) <= 2;
    // Placed slots give a point bounds, which are no wider than they are.
    return map.admissions[place].bounded
               ? gap_to(own.bounds, at.point) <= 0 || (is_at_hand && map.admissions[place].fitted)
               : map.areas[own.area].indoors || is_at_hand;
}

PlaceId place_around(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    const Standpoint at = standpoint_of(view, id);
    if (const PlaceId own = person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place; own || at.building) {
        return own ? own : tenant_at(view, at);
    }
    PlaceId best;
    const auto away = [&](PlaceId place) { return norm(view.map.places[place].position - at.point); };
    for (const PlaceId place : view.map.places.ids()) {
        if (covers(view.map, place, at) && (!best || away(place) < away(best))) {
            best = place;
        }
    }
    return best;
}

} // namespace populace::pursuit

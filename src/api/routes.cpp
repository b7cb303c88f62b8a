// The C API's functions that read the walkable map: the route between two points, the rest of a person's walk, and the
// lists of lanes, doors and traffic lights. Nothing here changes the world. Returned arrays point into buffers of the
// `populace_world`.

#include "api/handle.hpp"
#include "sim/whereabouts.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Snaps a point to the walkable surface of the named area. Returns nothing if the area is unknown or the point is out
/// of range.
std::optional<NavPoint> attach(const world::World& world, populace_point point, const char* area) {
    const AreaId id = area_named(world, area);
    return id && inner(point) ? std::optional(world.navigator.surface().snap(*inner(point), id)) : std::nullopt;
}

/// Fills `route` with the corners and length of the path that the last search left in the world's query. Returns
/// POPULACE_NOT_FOUND if that search found no path.
populace_status deliver_route(populace_world& handle, populace_route* route) {
    const Array<nav::Leg>& legs = handle.world->query().legs;
    if (legs.empty()) {
        return POPULACE_NOT_FOUND;
    }
    handle.points.clear();
    handle.areas.clear();
    const Map& map = handle.world->map;
    const nav::Surface& surface = handle.world->navigator.surface();
    surface.find_corners(legs, {}, handle.corners);
    double straightened = 0;
    for (const nav::Corner& corner : handle.corners) {
        straightened += handle.points.empty() ? 0 : distance((&corner - 1)->point, corner.point);
        handle.points.push_back(outer(corner.point));
        handle.areas.push_back(map.areas[corner.nav_point.area].name.c_str());
    }
    return deliver(route,
                   {0, surface.walls(outdoors) != nullptr ? straightened : nav::length_of(map, legs, handle.corners),
                    array_of(handle.points), array_of(handle.areas)});
}

} // namespace

populace_status populace_find_route(populace_world* world, populace_point from, const char* from_area,
                                    populace_point to, const char* to_area, populace_route* route) {
    if (world == nullptr || !has_size(route)) {
        return POPULACE_BAD_ARGUMENT;
    }
    world::World& in = *world->world;
    const std::optional<NavPoint> start = attach(in, from, from_area);
    const std::optional<NavPoint> goal = attach(in, to, to_area);
    if (!start || !goal) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&]() -> populace_status {
        in.navigator.trace(*start, *goal, in.query());
        const auto is_walled_off = [&in](const NavPoint& nav_point) {
            return in.navigator.surface().is_in_wall(nav_point.point, nav_point.area);
        };
        return is_walled_off(*start) || is_walled_off(*goal) ? POPULACE_NOT_FOUND : deliver_route(*world, route);
    });
}

populace_status populace_get_walk(populace_world* world, populace_person person, populace_route* route) {
    return about_person(world, person, has_size(route), [&](world::World& in, PersonId id) -> populace_status {
        if (!in.state.people[id].flags.has(PersonFlag::walking)) {
            return POPULACE_NOT_FOUND;
        }
        trace_between(in.view(), id, locate(in.view(), id), goal_of(in.navigator, in.state, id));
        return deliver_route(*world, route);
    });
}

populace_status populace_get_lanes(populace_world* world, populace_array* lanes) {
    if (world == nullptr || lanes == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    static_assert(sizeof(Point) == sizeof(populace_point));
    return guarded(*world, [&] {
        const Map& map = world->world->map;
        std::vector<std::string>& keys = world->lane_keys;
        keys.resize(map.lanes.size());
        for (const auto& [key, row] : map.lane_rows) {
            keys[row] = key;
        }
        world->lanes.clear();
        for (std::size_t row = 0; row < map.lanes.size(); ++row) {
            // The generated streets have no stored keys, so they are numbered. For an earlier row the difference wraps
            // round, and the test fails.
            if (row - map.streets[0] < map.streets[1]) {
                keys[row] = cat(street_prefix, row - map.streets[0] + 1);
            }
            if (const Lane& lane = map.lanes[row]; !lane.points.empty()) {
                world->lanes.push_back({keys[row].c_str(), map.areas[lane.area].name.c_str(), array_of(lane.points),
                                        lane.width, lane.length});
            }
        }
        *lanes = array_of(world->lanes);
        return POPULACE_OK;
    });
}

populace_status populace_get_doors(populace_world* world, populace_array* doors) {
    if (world == nullptr || doors == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const Content& content = world->world->content;
        const Map& map = world->world->map;
        const auto name_of = [&map](AreaId area) { return map.areas[area].name.c_str(); };
        world->doors.clear();
        for (const Door& door : map.doors) {
            if (!door.gone) {
                world->doors.push_back({door.name.c_str(), name_of(door.areas[0]), name_of(door.areas[1]),
                                        outer(door.sides[0]), outer(door.sides[1]),
                                        nav::is_locked(content, door, world->world->state.now())});
            }
        }
        *doors = array_of(world->doors);
        return POPULACE_OK;
    });
}

populace_status populace_get_lights(populace_world* world, populace_array* lights) {
    if (world == nullptr || lights == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const Map& map = world->world->map;
        world->lights.clear();
        for (const Light& light : map.lights) {
            world->lights.push_back({light.name.c_str(), map.areas[light.area].name.c_str(), outer(light.position),
                                     light.radius, light.signal.is_red(world->world->state.clock.play)});
        }
        *lights = array_of(world->lights);
        return POPULACE_OK;
    });
}

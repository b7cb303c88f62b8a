// The C API's functions that read the walkable map: the route between two points, the rest of a person's walk, and the
// lists of lanes, doors, polygons, solids and traffic lights. Nothing here changes the world. Returned arrays point
// into buffers of the `populace_world`.

#include "api/handle.hpp"
#include "nav/berth.hpp"
#include "sim/whereabouts.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Fills `route` with the corners and length of the path that the last search left in the world's query. Returns
/// POPULACE_NOT_FOUND if that search found no path.
populace_status deliver_route(populace_world& handle, float radius, populace_route* route) {
    const nav::Route found = handle.world->query().route;
    if (found.empty()) {
        return POPULACE_NOT_FOUND;
    }
    handle.points.clear();
    handle.areas.clear();
    const Map& map = handle.world->map;
    nav::find_corners(handle.world->navigator.ground(), found, {}, handle.corners);
    nav::give_berth(handle.world->navigator.ground(), found, radius, handle.corners);
    double line = 0;
    bool is_on_surface = false;
    for (const nav::Corner& corner : handle.corners) {
        line += handle.points.empty() ? 0 : distance((&corner - 1)->point, corner.point);
        is_on_surface = is_on_surface || found[corner.leg].way == nav::Way::cells ||
                        found[corner.leg].way == nav::Way::polygon || corner.terrain != plain;
        handle.points.push_back(outer(corner.point));
        handle.areas.push_back(map.areas[found[corner.leg].area].name.c_str());
    }
    return deliver(route, {0, is_on_surface ? line : nav::length_of(map, found, handle.corners),
                           array_of(handle.points), array_of(handle.areas)});
}

/// Returns the end of a route that the game asks for, or nothing if the point is in a wall. A point that is just off
/// the polygons is moved onto them, since a navmesh keeps away from the walls.
std::optional<NavPoint> end_of_route(const nav::Navigator& navigator, Point point, AreaId area) {
    constexpr float near_polygons = 2.5F;
    const NavPoint nav_point = navigator.surface().clear_of_buildings(navigator.surface().snap(point, area));
    if (nav_point.footing == Footing::polygon) {
        const NavPoint foot = navigator.surface().onto_ground(nav_point);
        return norm(foot.point - point) <= (navigator.walls().is_tiled(foot.area) ? near_polygons : 0.05F)
                   ? std::optional(foot)
                   : std::nullopt;
    }
    return nav_point.spur > 0 && navigator.walls().is_in_wall(point, area) ? std::nullopt : std::optional(nav_point);
}

} // namespace

populace_status populace_find_route_for(populace_world* world, const populace_route_def* def, populace_route* route) {
    if (world == nullptr || !has_size(def) || !has_size(route)) {
        return POPULACE_BAD_ARGUMENT;
    }
    world::World& in = *world->world;
    const populace_route_def known = receive(def);
    const std::array areas{area_named(in, known.from_area), area_named(in, known.to_area)};
    if (const bool sound = known.radius >= 0 && known.radius <= 10;
        !sound || !areas[0] || !areas[1] || !inner(known.from) || !inner(known.to)) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&]() -> populace_status {
        const std::optional<NavPoint> start = end_of_route(in.navigator, *inner(known.from), areas[0]);
        const std::optional<NavPoint> goal = end_of_route(in.navigator, *inner(known.to), areas[1]);
        if (!start || !goal) {
            return POPULACE_NOT_FOUND;
        }
        const float radius = known.radius > 0 ? known.radius : in.navigator.router().usual_radius();
        in.editor.add_radius(radius);
        in.navigator.router().trace(*start, *goal, {.radius = radius}, in.query());
        return deliver_route(*world, radius, route);
    });
}

populace_status populace_find_route(populace_world* world, populace_point from, const char* from_area,
                                    populace_point to, const char* to_area, populace_route* route) {
    const populace_route_def def{sizeof(def), from, from_area, to, to_area, 0};
    return populace_find_route_for(world, &def, route);
}

populace_status populace_get_walk(populace_world* world, populace_person person, populace_route* route) {
    return about_person(world, person, has_size(route), [&](world::World& in, PersonId id) -> populace_status {
        if (!in.state.people[id].flags.has(PersonFlag::walking)) {
            return POPULACE_NOT_FOUND;
        }
        trace_between(in.view(), id, locate(in.view(), id), goal_of(in.navigator, in.state, id));
        return deliver_route(*world, static_cast<float>(in.content.archetypes[in.state.people[id].archetype].radius),
                             route);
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
        for (const auto& [key, row] : map.lane_rows.rows) {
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
                                        lane.width, lane.length, lane.frontage});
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
                                        nav::is_locked(content, door, world->world->state.now()),
                                        map.terrains[door.terrain].name.c_str(), door.is_link, door.one_way});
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

populace_status populace_get_polygons(populace_world* world, populace_point low, populace_point high,
                                      populace_array* polygons) {
    if (const bool sound = low.x <= high.x && low.y <= high.y; world == nullptr || polygons == nullptr || !sound) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const Map& map = world->world->map;
        const nav::Mesh& mesh = world->world->navigator.ground().mesh;
        world->polygons.clear();
        mesh.each_within({low.x, low.y, high.x, high.y}, [&](nav::PolygonId id) {
            const nav::Polygon& polygon = mesh[id];
            const GroundTile* tile = polygon.is_filler ? nullptr : &map.tiles[polygon.tile - 1];
            world->polygons.push_back({tile != nullptr ? tile->name.c_str() : nullptr,
                                       map.areas[polygon.area].name.c_str(), map.terrains[polygon.terrain].name.c_str(),
                                       array_of(polygon.corners), polygon.walkable, tile == nullptr || tile->loaded});
        });
        *polygons = array_of(world->polygons);
        return POPULACE_OK;
    });
}

populace_status populace_get_solids(populace_world* world, populace_array* solids) {
    if (world == nullptr || solids == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const Map& map = world->world->map;
        world->solids.clear();
        for (const Solid& solid : map.solids) {
            world->solids.push_back(
                {solid.name.c_str(), map.areas[solid.area].name.c_str(), array_of(solid.points), solid.height});
        }
        *solids = array_of(world->solids);
        return POPULACE_OK;
    });
}

populace_status populace_get_roads(populace_world* world, populace_array* roads) {
    if (world == nullptr || roads == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        world->roads.clear();
        for (const Road& road : world->world->map.roads) {
            world->roads.push_back({road.name.c_str(), array_of(road.points), array_of(road.crossings), road.width,
                                    road.speed, road.lanes[0], road.lanes[1], road.shared});
        }
        *roads = array_of(world->roads);
        return POPULACE_OK;
    });
}

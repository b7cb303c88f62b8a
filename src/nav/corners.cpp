// Picks the corners out of a route. On lanes, each is moved to the walker's side of the lane. On cells and polygons, a
// route touches the walls that it bends round, and a body passes a little further out.

#include "nav/corners.hpp"

#include "nav/walls.hpp"

namespace populace::nav {
namespace {

/// Returns half the width in metres of the lane that the leg runs along, or 0 if the leg is not on a lane.
float room_on(const Ground& ground, const RoutePoint& end) {
    return end.way == Way::lane ? static_cast<float>(ground.graph.edges()[EdgeId(end.row)].quarters) / 8 : 0;
}

TerrainId terrain_of(const Ground& ground, const RoutePoint& end) {
    if (end.is_door()) {
        return ground.map->doors[end.row].terrain;
    }
    return end.way == Way::polygon ? ground.mesh[PolygonId(end.row)].terrain : plain;
}

/// Returns the corner moved by `shift`, as far as the walls allow. One from which a spur leaves the lane stays where it
/// is if a wall would then lie across the spur.
Point shifted(const Ground& ground, const RoutePoint& corner, const RoutePoint& next, Vector shift, float radius) {
    if (!ground.sources[corner.area].has_walls()) {
        return corner.point + shift;
    }
    const Walls walls(ground);
    const Point point = walls.step_from(corner.point, corner.area, shift, radius);
    return next.way != Way::spur || walls.is_clear(point, next.point, corner.area, 0) ? point : corner.point;
}

} // namespace

double length_of(const Map& map, Route route, std::span<const Corner> corners) {
    double line = 0;
    double waits = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        line += distance(route[corners[i - 1].leg].point, route[corners[i].leg].point);
        waits += corners[i].light ? metres(map.lights[*corners[i].light].signal.expected_wait() / 2 * 2) : 0;
    }
    // A walk that starts or ends beside a light has only part of that light's wait in its length, so the result is kept
    // from falling below the line through the corners.
    return waits > 0 ? std::max(metres(length_of(route)) - waits, line) : metres(length_of(route));
}

void find_corners(const Ground& ground, Route route, Gait gait, Array<Corner>& corners) {
    corners.assign(1, {route.front().point});
    for (std::size_t i = 1; i < route.size(); ++i) {
        const RoutePoint& end = route[i];
        if (!end.is_corner) {
            continue;
        }
        Corner& corner = corners.emplace_back(Corner{end.point, i, room_on(ground, end), terrain_of(ground, end)});
        if (i + 1 == route.size()) {
            break;
        }
        if (end.way == Way::lane) {
            corner.light = ground.light_near(end.point, end.area);
        }
        // The corner moves to the walker's side. Where two lanes meet, the narrower one decides how far.
        Vector aside;
        float room = 0;
        for (const std::size_t leg : {i, i + 1}) {
            if (const float own = room_on(ground, route[leg]); own > 0) {
                aside = aside + right_of(unit(route[leg].point - route[leg - 1].point));
                room = room > 0 ? std::min(room, own) : own;
            }
        }
        if (const Vector shift = unit(aside) * (gait.side * std::max(room - gait.radius, 0.0F)); shift != Vector{}) {
            corner.point = shifted(ground, end, route[i + 1], shift, gait.radius);
        }
    }
}

Point clear_of_wall(const Ground& ground, Route route, std::span<const Corner, 3> corners, float metres) {
    const RoutePoint& own = route[corners[1].leg];
    const Way onward = route[corners[2].leg].way;
    const Vector in = unit(own.point - route[corners[0].leg].point);
    const Vector out = unit(route[corners[2].leg].point - own.point);
    if ((own.way != Way::polygon && own.way != Way::cells) || onward != own.way || dot(in, out) > 0.9999F) {
        return corners[1].point;
    }
    // In a narrow way it goes half way to the other wall.
    const Walls walls(ground);
    const Point furthest = walls.step_from(own.point, own.area, unit(in - out) * (2 * metres), 0);
    const Point point = blend(own.point, furthest, 0.5);
    return walls.is_clear(point, route[corners[0].leg].point, own.area, 0) &&
                   walls.is_clear(point, route[corners[2].leg].point, own.area, 0)
               ? point
               : own.point;
}

} // namespace populace::nav

// Turns the legs of a route, which are its straight parts along the graph, into the corners that a body walks through.
// On lanes, each corner is moved to the walker's side of the lane. On a grid, corners are dropped wherever the walker
// can go straight (string pulling), which removes the zigzag from cell to cell.

#include "nav/corners.hpp"

#include "nav/walls.hpp"

namespace populace::nav {
namespace {

/// Returns half the width in metres of the lane that the leg runs along, or 0 if the leg is not on a lane.
float room_on(const LaneGraph& graph, const Leg& leg) {
    const bool along = leg.from.edge && leg.from.spur == 0 && leg.to.spur == 0;
    return along ? static_cast<float>(graph.edges()[leg.from.edge].quarters) / 8 : 0;
}

/// Drops each corner on the grid that a wall or a door does not make necessary.
void straighten(const Grid& grid, const LaneGraph& graph, float clearance, Array<Corner>& corners) {
    std::size_t kept = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const auto on_grid = [&](std::size_t each) { return graph.is_walled(corners[each].nav_point.area); };
        const bool needless = i + 1 < corners.size() && on_grid(kept) && on_grid(i) && on_grid(i + 1) &&
                              is_clear(grid, corners[kept].point, corners[i + 1].point, clearance);
        if (!needless) {
            corners[++kept] = corners[i];
        }
    }
    corners.resize(kept + 1);
}

} // namespace

double length_of(const Map& map, std::span<const Leg> legs, std::span<const Corner> corners) {
    Length length = 0;
    for (const Leg& leg : legs) {
        length += leg.length;
    }
    double line = 0;
    double waits = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        line += distance(corners[i - 1].nav_point.point, corners[i].nav_point.point);
        waits += corners[i].light ? metres(map.lights[*corners[i].light].signal.expected_wait() / 2 * 2) : 0;
    }
    // A walk that starts or ends beside a light has only part of that light's wait in its length, so the result is kept
    // from falling below the line through the corners.
    return waits > 0 ? std::max(metres(length) - waits, line) : metres(length);
}

void find_corners(const Map& map, const LaneGraph& graph, std::span<const Leg> legs, Gait gait,
                  Array<Corner>& corners) {
    corners.assign(1, {legs.front().from, legs.front().from.point});
    for (std::size_t i = 0; i < legs.size(); ++i) {
        const Leg& leg = legs[i];
        if (leg.to.point == leg.from.point && leg.to.area == leg.from.area && legs.size() > 1) {
            continue;
        }
        Corner& corner = corners.emplace_back(Corner{leg.to, leg.to.point, room_on(graph, leg)});
        if (i + 1 == legs.size()) {
            break;
        }
        corner.light = graph.light_at(leg.to);
        // The corner moves to the walker's side. Where two lanes meet, the narrower one decides how far.
        Vector aside;
        float room = 0;
        for (const Leg& each : {leg, legs[i + 1]}) {
            if (const float own = room_on(graph, each); own > 0) {
                aside = aside + right_of(unit(each.to.point - each.from.point));
                room = room > 0 ? std::min(room, own) : own;
            }
        }
        corner.point = corner.point + unit(aside) * (gait.side * std::max(room - gait.radius, 0.0F));
    }
    if (graph.is_walled(outdoors)) {
        straighten(map.grid, graph, clearance_for(map.grid, gait.radius), corners);
    }
}

} // namespace populace::nav

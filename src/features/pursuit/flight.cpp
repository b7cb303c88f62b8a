// Picks where someone runs to from a danger: a point about as far off as they mean to run, by a route that does not
// take them nearer to the danger than they are.

#include "features/pursuit/pursuit.hpp"
#include "sim/movement.hpp"
#include "sim/whereabouts.hpp"

namespace populace::pursuit {
namespace {

/// Returns where flight from an open floor indoors leads out of the building, and the direction away from its door, or
/// nothing if there is no such door. The door that is nearest, and least toward the danger, wins.
std::optional<Pose> way_out(const Simulation& sim, const NavPoint& here, Point danger) {
    const Map& map = sim.map;
    std::optional<Pose> best;
    std::tuple least(HUGE_VAL, 0.0F, 0.0F);
    for (const Door& door :
         here.footing == Footing::floor && map.areas[here.area].indoors ? map.doors : std::span<const Door>{}) {
        for (std::size_t side = 0; side < (door.gone ? 0U : 2U); ++side) {
            const Point inside = door.sides.at(side);
            const std::tuple own(distance(here.point, inside) - (distance(danger, inside) / 2), inside.x, inside.y);
            if (same_building(map, door.areas.at(side), here.area) && !map.areas[door.areas.at(1 - side)].indoors &&
                own < least) {
                least = own;
                best = Pose{door.sides.at(1 - side), door.areas.at(1 - side), unit(inside - here.point)};
            }
        }
    }
    return best;
}

/// Returns the least distance from the route to the point.
float closest_approach(nav::Route route, Point point) {
    float least = HUGE_VALF;
    for (std::size_t i = 1; i < route.size(); ++i) {
        const Point from = route[i - 1].point;
        const Point nearest = blend(from, route[i].point, share_along(point, from, route[i].point));
        least = std::min(least, static_cast<float>(distance(nearest, point)));
    }
    return least;
}

} // namespace

Progress run_from(Simulation& sim, PersonId id, Point danger, float metres) {
    constexpr int directions = 12;
    constexpr double sidestep = 1.2; // The metres toward the danger that it may take to get onto a lane.
    const nav::Surface surface = sim.view.navigator.surface();
    const NavPoint here = goal_of(sim.view.navigator, sim.state, id);
    const Pose own = pose_of(sim.view, id);
    const Pose from = way_out(sim, here, danger).value_or(Pose{own.point, own.area, unit(own.point - danger)});
    if (sim.map.areas[from.area].indoors && here.footing == Footing::floor) {
        return Progress::finished;
    }
    Random random(sim.content.seed, Purpose::reaction, id.index, sim.state.people[id].draws++);
    const Vector first = unit(from.facing + toward_degrees(random.between(0, 360)) * 0.6F);
    const double start = distance(own.point, danger);
    std::optional<NavPoint> best;
    double highest = 0;
    // The directions fan out to both sides from straight away, and the search stops at one that is good enough.
    for (int tries = 0; tries < directions && (!best || highest < 0.6 * metres); ++tries) {
        const int steps = (tries + 1) / 2;
        const Vector turn = toward_degrees((tries % 2 == 0 ? -360.0 : 360.0) * steps / directions);
        const Point point = from.point + (first * turn.x + right_of(first) * turn.y) * metres;
        const NavPoint goal =
            surface.onto_ground(here.is_on_surface() && from.area == own.area ? surface.snap_beside(point, here)
                                                                              : surface.snap(point, from.area));
        if (!surface.are_connected(goal, here) || surface.is_on_road(goal.point, goal.area)) {
            continue;
        }
        trace_strictly(sim.view, id, here, goal, {});
        const nav::Route route = sim.view.query.route;
        if (route.empty()) {
            continue;
        }
        // A point just behind a wall may be a long way round. The way out of a room may have to pass the danger.
        const double detour = std::max(populace::metres(nav::length_of(route)) - (2 * metres), 0.0);
        const double nearer =
            from.area == own.area ? std::max(start - closest_approach(route, danger) - sidestep, 0.0) : 0;
        const double gain =
            distance(goal.point, danger) - start - (detour / 2) - (nearer / std::max(start, 1.0) * 3 * metres);
        if (gain > highest || (!best && from.area != own.area)) {
            best = goal;
            highest = gain;
        }
    }
    return best ? sim.movement.walk_to(id, *best) : Progress::finished;
}

} // namespace populace::pursuit

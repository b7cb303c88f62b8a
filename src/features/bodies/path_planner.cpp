// Turns a body's route into waypoints. On lanes a search goes on from the last waypoint, and on cells and polygons from
// wherever the body is.

#include "features/bodies/path_planner.hpp"

#include "features/bodies/escorting.hpp"
#include "features/bodies/seats.hpp"
#include "sim/whereabouts.hpp"

namespace populace::bodies {
namespace {

/// Returns the light that holds up someone who heads for the first corner. That is the corner's own, or else the next
/// one if the corner lies on its crossing, as where a way bends at the tram lines.
std::optional<std::size_t> light_ahead(const Map& map, std::span<const nav::Corner> corners) {
    for (const nav::Corner& each : corners.first(std::min<std::size_t>(corners.size(), 4))) {
        if (each.light) {
            const Light& light = map.lights[*each.light];
            return &each == corners.data() || norm(corners.front().point - light.position) < light.radius
                       ? each.light
                       : std::nullopt;
        }
    }
    return std::nullopt;
}

/// Whether a body that has a path among walls has been pushed to where the way to the nearest lane leads through one.
/// It then keeps the old path, which slides along that wall, and searches again in the next step.
bool would_leave_through_wall(nav::Walls walls, const Body& body, const PathCorridor& corridor, nav::Route route) {
    return corridor.count > 0 && corridor.waypoints[corridor.next].hold == PathCorridor::Hold::surface &&
           route.size() > 2 && route[1].way == nav::Way::spur && route[2].way == nav::Way::lane &&
           walls.foothold_at(body.position, body.area) && !walls.is_clear(body.position, route[1].point, body.area, 0);
}

} // namespace

std::array<NavPoint, 2> PathPlanner::trace(const Body& body, PathCorridor& corridor, const Detours& detours) {
    // Metres round the point where the body was blocked within which it remembers the obstacles.
    constexpr float remembered = 20;
    const View& view = sim_.view;
    const nav::Surface surface = view.navigator.surface();
    const Body* minder = minder_to_rejoin(view.state, body);
    const NavPoint goal =
        minder != nullptr ? surface.snap_goal(minder->position, minder->area, surface.snap(body.position, body.area))
                          : walk_goal(view, body.person);
    const bool was_interrupted = std::exchange(corridor.adrift, 0) != 0 || corridor.count > 0 || minder != nullptr;
    NavPoint from =
        was_interrupted ? surface.snap_toward(body.position, body.area, goal) : surface.renew(corridor.origin);
    if (from.is_on_surface() && !was_interrupted) {
        from = surface.snap_beside(body.position, from);
    }
    // A follower who has come near to the goal, or a child near to their minder, may be nearer to a lane that leads the
    // long way round.
    if (was_interrupted && body.leader && goal.has_lane() && goal.area == body.area &&
        (surface.can_cut_across(body.position, goal) ||
         (distance(body.position, goal.point) < 4 &&
          view.navigator.walls().is_clear(body.position, goal.point, body.area, 0)))) {
        from = surface.by_way_of(body.position, goal);
    }
    if (was_interrupted) {
        corridor.from = body.position;
    }
    blockage_.clear();
    // A small child does not go round the block on their own. Their minder leads them round.
    const bool goes_round = corridor.is_blocked != 0 && !is_escorted(view.state, body);
    for (const Obstacle& each : goes_round ? detours.standing() : std::span<const Obstacle>{}) {
        if (norm(each.position - corridor.blocked_at) < remembered &&
            norm(each.position - goal.point) > each.radius + body.radius) {
            blockage_.push_back(
                {each.position, std::min(each.radius + body.radius, norm(each.position - from.point) - 0.02F)});
        }
    }
    if (!blockage_.empty()) {
        trace_strictly(view, body.person, from, goal, blockage_);
    }
    if (blockage_.empty() || view.query.route.empty()) {
        corridor.minds_locks != 0 ? trace_strictly(view, body.person, from, goal, {})
                                  : trace_between(view, body.person, from, goal);
    }
    return {from, goal};
}

float PathPlanner::speed_for(const Body& body) const {
    double line = 0;
    for (std::size_t i = 1; i < corners_.size(); ++i) {
        line += distance(i == 1 ? body.position : corners_[i - 1].point, corners_[i].point) *
                sim_.map.terrains[corners_[i].terrain].cost;
    }
    const double measured = nav::length_of(sim_.map, sim_.view.query.route, corners_);
    return static_cast<float>(speed_of(sim_.content, sim_.state, body.person) *
                              std::clamp(line / std::max(measured, 0.01), 0.5, 1.05));
}

PathCorridor::Waypoint PathPlanner::waypoint_at(std::size_t corner, float side) const {
    const nav::Navigator& navigator = sim_.view.navigator;
    const nav::Route route = sim_.view.query.route;
    const nav::Corner& own = corners_[corner];
    const nav::RoutePoint& end = route[own.leg];
    const std::optional<std::size_t> light = light_ahead(sim_.map, std::span(corners_).subspan(corner));
    PathCorridor::Waypoint waypoint{own.point,
                                    end.area,
                                    own.terrain,
                                    own.room,
                                    static_cast<std::uint32_t>(light ? *light + 1 : 0),
                                    PathCorridor::Hold::free,
                                    static_cast<std::uint8_t>(end.is_door()),
                                    static_cast<std::uint8_t>(end.way == nav::Way::uncharted)};
    const nav::Walls walls = navigator.walls();
    const nav::RoutePoint& start = route[corners_[corner - 1].leg];
    if (end.way == nav::Way::cells || end.way == nav::Way::polygon) {
        waypoint.hold = PathCorridor::Hold::surface;
        if (corner + 1 < corners_.size()) {
            waypoint.point = nav::clear_of_wall(
                navigator.ground(), route, std::span(corners_).subspan(corner - 1).first<3>(), 0.2F + (0.15F * side));
        }
    } else if (const Bounds box = widened(joined(bounds_at(start.point), bounds_at(end.point)), own.room + 1);
               walls.has_any() && (walls.has_any_near(box, start.area) || walls.has_any_near(box, end.area))) {
        const bool is_walkable =
            walls.foothold_at(start.point, start.area) && walls.is_clear(start.point, end.point, start.area, 0);
        const bool is_open_floor = !end.is_door() && !walls.has_any_in(end.area);
        waypoint.hold = is_walkable && (!end.is_door() || walls.is_tiled(end.area)) ? PathCorridor::Hold::surface
                                                                                    : PathCorridor::Hold::rail;
        if (is_open_floor || end.way == nav::Way::uncharted) {
            waypoint.hold = PathCorridor::Hold::free;
        }
    }
    return waypoint;
}

bool PathPlanner::plan(Body& body, PathCorridor& corridor, const Detours& detours) {
    const Person& person = sim_.state.people[body.person];
    const nav::Ground& ground = sim_.view.navigator.ground();
    const bool was_interrupted = corridor.adrift != 0 || corridor.count > 0;
    const bool was_adrift = corridor.adrift != 0;
    const bool rejoins = minder_to_rejoin(sim_.state, body) != nullptr;
    const auto [from, goal] = trace(body, corridor, detours);
    const nav::Route route = sim_.view.query.route;
    if (route.empty()) {
        return false;
    }
    if (would_leave_through_wall(sim_.view.navigator.walls(), body, corridor, route)) {
        return true;
    }
    // Each person keeps to a line of their own across a lane, mostly on the right. In a group the line is nearer the
    // middle, so that a leader leaves room for followers on both sides.
    const double own = Random(sim_.content.seed, Purpose::gait, body.person.index).between(-0.3, 0.9);
    const auto side = static_cast<float>(person.flags.has(PersonFlag::grouped) ? 0.2 + (own / 3) : own);
    nav::find_corners(ground, route, {body.radius, side}, corners_);
    corridor.speed = speed_for(body);

    // A body that is on the first lane already need not step to its middle first, nor one on a surface onto that.
    const nav::RoutePoint& first = route[corners_[1].leg];
    const bool is_there =
        corners_.size() > 2 && !first.is_door() &&
        (from.is_on_surface() ? first.way == nav::Way::spur && norm(first.point - body.position) < 0.05F
                              : norm(first.point - body.position) < corners_[2].room);
    const std::size_t begin = is_there ? 2 : 1;
    corridor.next = 0;
    corridor.stale = 0;
    corridor.count = static_cast<std::uint8_t>(std::min(corners_.size() - begin, corridor.waypoints.size()));
    corridor.ends = begin + corridor.count == corners_.size() && !rejoins ? 1 : 0;
    for (std::size_t i = 0; i < corridor.count; ++i) {
        corridor.waypoints.at(i) = waypoint_at(begin + i, side);
    }
    corridor.origin = nav::nav_point_on(ground, route, corners_[begin + corridor.count - 1].leg, 1, from, goal);
    corridor.reach = person.at.y == Location::on_slot ? 0.2F : 0.35F;
    if (corridor.gained == PlayTime{} || was_adrift) {
        head_for_next(corridor, body.position, sim_.state.clock.play);
        corridor.set_back = {};
    } else if (was_interrupted || from.is_on_surface()) {
        // A fresh path is no progress in itself.
        corridor.from = body.position;
        corridor.nearest = norm(corridor.waypoints.front().point - body.position);
        if (norm(corridor.waypoints.front().point - corridor.passed) < 1.5F) {
            corridor.set_back = corridor.advanced();
        }
    }
    find_kerb(ground, corridor);
    if (std::exchange(corridor.fresh, 0) != 0) {
        body.earlier_heading = body.heading = unit(corridor.waypoints.front().point - body.position) + Vector{1e-6F, 0};
        body.earlier_velocity = body.velocity = body.heading * corridor.speed;
    }
    return true;
}

} // namespace populace::bodies

// Follows a "corridor", which is the next few corners of a body's path. A body heads for its next waypoint, cuts the
// corner once it safely can, waits at red lights, brakes for sharp turns, and keeps a record of its progress.

#include "features/bodies/path_follower.hpp"

#include "features/bodies/crowd_kernel.hpp"
#include "features/bodies/path_planner.hpp"
#include "features/buildings/queries.hpp"
#include "features/queues/queries.hpp"

namespace populace::bodies {
namespace {

using Hold = PathCorridor::Hold;

/// A body that is held up within this many metres of a red light is queuing for it.
constexpr float longest_queue = 8;

/// Returns the metres to the waypoint. Height counts only on a way that is too steep to walk, such as a ladder.
float distance_to(const PathCorridor::Waypoint& waypoint, Point position) {
    const float level = norm(waypoint.point - position);
    const float rise = std::abs(waypoint.point.z - position.z);
    return waypoint.is_door != 0 && rise > level ? norm({level, rise}) : level;
}

/// Whether the leg from `start` to `end` is a rail along a lane, and the body is near enough to its start to join it.
/// If everyone had to pass the very point, a crowd would lock round it.
bool can_join_rail(nav::Walls walls, const Body& body, Point start, const PathCorridor::Waypoint& end,
                   bool is_stopped) {
    return end.hold == Hold::rail && end.is_door == 0 && end.room > 0 && norm(start - body.position) < end.room + 2 &&
           std::abs(start.z - body.position.z) < 1 &&
           (is_within(body.position, start, end.point, end.room) ||
            (is_stopped && walls.is_clear(body.position, start + unit(end.point - start) * 2, body.area, 0)));
}

} // namespace

bool PathFollower::has_passed(const Body& body, const PathCorridor& corridor, float away) const {
    const PathCorridor::Waypoint& waypoint = corridor.waypoints[corridor.next];
    const PathCorridor::Waypoint* after =
        corridor.next + 1 < corridor.count ? &corridor.waypoints.at(corridor.next + 1U) : nullptr;
    const bool is_among_walls =
        waypoint.hold == Hold::surface && after != nullptr && after->hold == Hold::surface && after->is_door == 0;
    if (is_among_walls && waypoint.room == 0 && after->room == 0) {
        // Among walls, cut the corner once the waypoint after it can be reached in a straight line.
        const float within = after->terrain == waypoint.terrain && after->area == waypoint.area ? 3 : 0.35F;
        return away < 0.08F || (away < within && walls_.is_clear(body.position, after->point, body.area,
                                                                 away < 0.35F ? 0 : 0.7F * body.radius));
    }
    // A body leaves a lane only from where the way on is clear.
    if (is_among_walls && after->room == 0 && away > 0.08F &&
        !walls_.is_clear(body.position, after->point, body.area, 0)) {
        return false;
    }
    if (away < (waypoint.hold == Hold::rail ? 0.2F : 0.35F)) {
        return true;
    }
    const bool is_stopped = sim_.state.clock.play - corridor.gained > play_ticks_per_second;
    if (after != nullptr && can_join_rail(walls_, body, waypoint.point, *after, is_stopped)) {
        return true;
    }
    if (after != nullptr && (after->is_door != 0 || after->hold == Hold::rail)) {
        return away < 0.6F && (after->hold != Hold::rail || is_stopped);
    }
    if (waypoint.hold != Hold::free && waypoint.room == 0 && !is_among_walls) {
        return away < 0.6F && is_stopped;
    }
    // Other bodies may block the waypoint itself. So a body that is fairly near has passed it once it draws level, or
    // once it has made no progress for a second.
    const bool level = dot(waypoint.point - body.position, waypoint.point - corridor.from) <= 0;
    return away < 0.7F ||
           (away < waypoint.room + 2 && (level || is_stopped) && std::abs(waypoint.point.z - body.position.z) < 1 &&
            (!is_among_walls || walls_.is_clear(body.position, after->point, body.area, 0)));
}

inline bool PathFollower::has_arrived(const Body& body, const PathCorridor& corridor, float away) const {
    if (away < corridor.reach) {
        return true;
    }
    // Whoever is bound for a building has to reach its door, since its line and its seats are inside. If they are held
    // up near it, it is enough to be before the front wall rather than round a corner.
    if (const BuildingId building =
            buildings::building_of(sim_.content, sim_.map, sim_.state, sim_.state.people[body.person].at.place)) {
        return away < 2.5F && sim_.state.clock.play - corridor.gained >= play_ticks_per_second &&
               sim_.map.buildings.rows[building].to_cells(body.position).y < -0.2F / indoor_cell;
    }
    // Someone who comes to a line makes for its tail from as far off as the line is long.
    if (const PlaceId place = sim_.state.people[body.person].top.place;
        queues::is_slotless(sim_.state, body.person) && !sim_.map.is_only_a_door(place)) {
        const auto ahead = static_cast<float>(sim_.state.queues.line_at(place).size());
        if (ahead > 0 && away < queues::spacing * (ahead + 1) &&
            walls_.is_clear(body.position, corridor.waypoints[corridor.next].point, body.area, 0)) {
            return true;
        }
    }
    if (sim_.state.clock.play - corridor.gained < play_ticks_per_second) {
        return false;
    }
    // The body has made no progress for a second. People who are there already may have left no room, so accept a
    // distance that grows with their number. That does not apply at a mere door, since nobody stays in front of one.
    const PathCorridor::Waypoint& goal = corridor.waypoints[corridor.next];
    const PlaceId place = sim_.state.people[body.person].at.place;
    const bool door = place && sim_.map.is_only_a_door(place) && goal.hold == Hold::free;
    const std::uint32_t others = place ? sim_.state.occupancy[place].taken : 0;
    return !door && away < 1 + (0.4F * std::sqrt(static_cast<float>(others + 4))) &&
           (goal.hold != Hold::surface || walls_.is_clear(body.position, goal.point, body.area, 0));
}

/// Each body stops at its own distance short of the kerb, so that a waiting crowd spreads out, or else behind those who
/// hold it up. A body that is pushed to the kerb steps back. A body that is on the crossing already goes on.
std::optional<Vector> PathFollower::wish_at(const Light& light, const Body& body, const PathCorridor& corridor) const {
    const Vector along = unit(light.position - corridor.from);
    // Metres still to go to the kerb; negative on the crossing.
    const float outside = dot(light.position - body.position, along) - light.radius;
    const float pace = dot(body.velocity, along);
    const bool crossing = outside < -1 || (outside < 0 && pace > stepping_aside);
    const bool queuing = outside < longest_queue && pace < corridor.speed / 4 && body.avoids != 0;
    const double stop = Random(sim_.content.seed, Purpose::gait, body.person.index, 3).between(0.9, 2.5);
    if (!light.signal.is_red(sim_.state.clock.play) || crossing || (outside > stop && !queuing)) {
        return std::nullopt;
    }
    return along * -std::clamp(2 * (0.6F - outside), 0.0F, stepping_aside);
}

inline bool PathFollower::pass_waypoints(const Body& body, PathCorridor& corridor, Findings& findings) const {
    while (!corridor.is_on_last_leg()) {
        const PathCorridor::Waypoint& waypoint = corridor.waypoints[corridor.next];
        if (const float away = distance_to(waypoint, body.position);
            away > waypoint.room + far_off || !has_passed(body, corridor, away)) {
            return true;
        }
        if (waypoint.is_door != 0 && findings.doors.size() < findings.doors.capacity()) {
            findings.doors.emplace_back(body.person, waypoint.point);
        }
        head_for_next(corridor, waypoint.point, sim_.state.clock.play);
        corridor.passed = waypoint.point;
        if (++corridor.next == corridor.count) {
            corridor.count = 0;
            return false;
        }
        find_kerb(sim_.view.navigator.ground(), corridor);
        // On a surface the next search starts from the body, so it is made before the waypoints run out.
        if (corridor.ends == 0 && corridor.next + 1 == corridor.count &&
            corridor.waypoints[corridor.next].hold == Hold::surface && corridor.waypoints[corridor.next].room == 0 &&
            corridor.waypoints[corridor.next].is_door == 0) {
            corridor.stale = 1;
        }
    }
    return true;
}

inline Vector PathFollower::steer(const Body& body, PathCorridor& corridor, Vector ahead, Findings& findings) const {
    const PathCorridor::Waypoint& waypoint = corridor.waypoints[corridor.next];
    const PlayTime now = sim_.state.clock.play;
    const float away = norm(ahead);
    if (waypoint.room > 0 || waypoint.hold == Hold::rail) {
        // A body that has been crowded off its line by more than half the lane's width steers back to it.
        const float look_ahead = waypoint.room > 0 ? 3 : 0.5F;
        const Vector along = unit(waypoint.point - corridor.from);
        const float off_line = dot(right_of(along), body.position - corridor.from);
        if (std::abs(off_line) > waypoint.room && away > look_ahead) {
            ahead = along * look_ahead + right_of(along) * -off_line;
        }
    }
    if (waypoint.hold == Hold::surface && (now.count + body.person.index) % play_ticks_per_second == 0 &&
        !walls_.is_clear(body.position, waypoint.point, body.area, 0)) {
        // This check, made once a second, has found the body pushed behind a wall, so it needs another search.
        corridor.stale = 1;
    }
    if (!looks_out(body, corridor, away)) {
        return ahead;
    }
    const Vector round = detours_.way_round(body, ahead, walls_, findings.clump);
    if (round != ahead) {
        corridor.wary = now;
    }
    return round;
}

float PathFollower::safe_speed(const Body& body, const PathCorridor& corridor) const {
    // A runner plans to brake less hard than they could, since turning takes its share.
    const float braking = 0.7F * sim_.content.bodies.acceleration;
    float squared = corridor.speed * corridor.speed;
    float ahead = 0;
    Point from = body.position;
    for (std::size_t i = corridor.next; i < corridor.count && 2 * braking * (ahead - 1) < squared; ++i) {
        const Point corner = corridor.waypoints[i].point;
        ahead += norm(corner - from);
        const bool is_last = i + 1 == corridor.count;
        const Vector turn = is_last ? Vector{} : unit(corridor.waypoints[i + 1].point - corner) - unit(corner - from);
        // The change of velocity at the corner is at most what a walker makes in turning a right angle.
        const float there =
            is_last && corridor.ends != 0 ? 1 : std::max(walking_pace / std::max(norm(turn), 0.01F), 1.2F);
        squared = std::min(squared, (there * there) + (2 * braking * std::max(ahead - 0.7F, 0.0F)));
        from = corner;
    }
    // Someone who is not going the way that they want to does not speed up until they are.
    const Vector wanted = unit(corridor.waypoints[corridor.next].point - body.position);
    const bool is_turning = std::abs(dot(body.velocity, right_of(wanted))) > 0.8F;
    return std::min(std::sqrt(squared),
                    is_turning ? std::max(dot(body.velocity, wanted), walking_pace) : corridor.speed);
}

Vector PathFollower::follow_closely(Body& body, PathCorridor& corridor, Findings& findings) const {
    const PlayTime now = sim_.state.clock.play;
    if (!pass_waypoints(body, corridor, findings)) {
        // The corridor has run out, so keep going until the next search.
        return body.velocity;
    }
    const PathCorridor::Waypoint& waypoint = corridor.waypoints[corridor.next];
    const Vector ahead = waypoint.point - body.position;
    const float level = norm(ahead);
    const float away = waypoint.is_door != 0 ? distance_to(waypoint, body.position) : level;
    // On tiles, a body has its area and its height from the polygon under it.
    const bool follows_waypoint =
        body.mover == Mover::library && (waypoint.hold != Hold::surface || !walls_.is_tiled(waypoint.area));
    if (follows_waypoint) {
        body.area = waypoint.area;
    }
    if (const std::optional<Vector> wish =
            waypoint.light != 0 ? wish_at(sim_.map.lights[waypoint.light - 1], body, corridor) : std::nullopt) {
        corridor.gained = now;
        corridor.set_back = {};
        return *wish;
    }
    note_progress(body, corridor, away);
    const bool is_last = corridor.is_on_last_leg();
    const std::int64_t patience = sim_.content.host.patience;
    if (const bool arrived = is_last && has_arrived(body, corridor, away);
        arrived || (now - corridor.advanced() > patience && now - corridor.queue_moved > patience)) {
        if (arrived && waypoint.is_door != 0 && findings.doors.size() < findings.doors.capacity()) {
            findings.doors.emplace_back(body.person, waypoint.point);
        }
        findings.ended.emplace_back(body.person, arrived);
        return {};
    }
    if (now < corridor.backs_until) {
        return corridor.backing;
    }
    float speed = corridor.speed > walking_pace ? safe_speed(body, corridor) : corridor.speed;
    if (waypoint.terrain != plain) {
        speed /= sim_.map.terrains[waypoint.terrain].cost;
    }
    if (is_last && corridor.speed <= walking_pace) {
        speed = std::min(speed, 0.5F + (1.5F * away));
    }
    if (follows_waypoint && body.position.z != waypoint.point.z) {
        // It rises in step with its progress, except where it climbs, or has been given nothing but a height to go by.
        const float pace = away > level || level < 1 ? speed : std::max(dot(body.velocity, ahead) / level, 0.0F);
        const float rise = (waypoint.point.z - body.position.z) *
                           std::min(pace * step_seconds / std::max(away - (is_last ? corridor.reach : 0), 0.01F), 1.0F);
        body.position.z += rise;
        body.climb = rise / step_seconds;
    }
    // The usual wish is worked out first, so that it need not wait for the steering.
    const float pace = away > level ? speed * level / away : speed;
    const Vector straight = ahead * (pace / std::max(level, 1e-3F));
    const Vector way = steer(body, corridor, ahead, findings);
    return way == ahead ? straight : way * (pace / std::max(norm(way), 1e-3F));
}

} // namespace populace::bodies

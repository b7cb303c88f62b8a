// The rules for bodies that are held up. Patience runs out only while those who are bound for the same point make no
// progress either. Where two meet in a way that is too narrow to pass, one direction has priority, so everyone who goes
// the other way backs out together.

#include "features/bodies/hold_ups.hpp"

namespace populace::bodies {
namespace {

/// Play ticks without progress after which a body looks for a way round obstacles.
constexpr std::int64_t long_blocked = 3 * play_ticks_per_second;

/// Of two who meet head on, exactly one has priority.
bool has_priority(Vector way) { return dot(way, {0.83F, 0.56F}) > 0; }

const PathCorridor* corridor_of(const Sight& sight, std::size_t row) {
    const bool has_one = row < sight.bodies.size() && sight.bodies[row].corridor != Body::no_corridor;
    return has_one && sight.corridors[sight.bodies[row].corridor].count > 0
               ? &sight.corridors[sight.bodies[row].corridor]
               : nullptr;
}

Point waypoint_of(const PathCorridor& corridor) { return corridor.waypoints[corridor.next].point; }

/// Returns how many metres the body can step to its right and to its left of that direction, up to a metre.
std::array<float, 2> room_beside(nav::Walls walls, const Body& body, Vector way) {
    std::array<float, 2> room{};
    for (std::size_t side = 0; side < room.size(); ++side) {
        const Vector across = right_of(way) * (side == 0 ? 1.0F : -1.0F);
        Point reached = body.position;
        for (int step = 0; step < 5; ++step) {
            reached = walls.step_from(reached, body.area, across * 0.2F, body.radius);
        }
        room.at(side) = dot(reached - body.position, across);
    }
    return room;
}

/// Has the body go along `way`, the direction of whoever has priority, and step aside as soon as there is room.
void give_way(nav::Walls walls, const Body& body, PathCorridor& corridor, Vector way, float passing, PlayTime now) {
    const auto [right, left] = room_beside(walls, body, way);
    const bool is_narrow =
        right + left < 1.6F * passing && corridor.waypoints[corridor.next].hold != PathCorridor::Hold::free;
    if (!is_narrow && now >= corridor.backs_until) {
        return;
    }
    corridor.backing = (is_narrow ? way : unit(way * 0.5F + right_of(way) * (right >= left ? 1.0F : -1.0F))) *
                       std::min(corridor.speed, 1.2F);
    corridor.backs_until = now + (is_narrow ? 12 : 5);
    corridor.nearest = norm(waypoint_of(corridor) - body.position);
}

/// Has a body whose line along its lane runs into the end of a wall step to the side on which the way is open.
void step_round_wall(nav::Walls walls, const Body& body, PathCorridor& corridor, Vector way, PlayTime now) {
    const auto is_open_from = [&](Point point) { return walls.is_clear(point, point + way, body.area, 0); };
    const PathCorridor::Waypoint& next = corridor.waypoints[corridor.next];
    if (next.hold != PathCorridor::Hold::surface || next.room == 0 || now < corridor.backs_until ||
        norm(next.point - body.position) < 1 || is_open_from(body.position)) {
        return;
    }
    for (const float aside : {0.5F, -0.5F, 1.0F, -1.0F}) {
        if (const Point point = body.position + right_of(way) * aside;
            walls.is_clear(body.position, point, body.area, 0) && is_open_from(point)) {
            corridor.backing = right_of(way) * aside;
            corridor.backs_until = now + play_ticks_per_second;
            return;
        }
    }
}

} // namespace

void review_hold_up(Simulation& sim, const Crowd& crowd, std::span<const Crowd::Agent> agents, std::size_t row) {
    Sight& sight = sim.state.sight;
    const Body& body = sight.bodies[row];
    PathCorridor& corridor = sight.corridors[body.corridor];
    const PlayTime now = sim.state.clock.play;
    const Vector way = unit(waypoint_of(corridor) - body.position);
    std::optional<Vector> oncoming;
    bool is_blocked = false;
    crowd.each_near(row, [&](std::size_t other) {
        const Vector toward = agents[other].position - agents[row].position;
        const float gap = norm(toward) - agents[other].radius - agents[row].radius;
        if (other == row || gap > 1.2F || std::abs(agents[other].position.z - body.position.z) > storey) {
            return;
        }
        const PathCorridor* theirs = corridor_of(sight, other);
        if (theirs == nullptr) {
            is_blocked = is_blocked || (!agents[other].yields && gap < 0.5F);
            return;
        }
        const bool backs = now < theirs->backs_until;
        const Vector their_way = unit(waypoint_of(*theirs) - sight.bodies[other].position);
        const bool is_coming = dot(toward, way) > 0 && !has_priority(way) && gap < 0.8F &&
                               (backs ? gap < 0.4F : dot(their_way, way) < -0.5F && has_priority(their_way));
        if (is_coming && (!oncoming || !backs)) {
            oncoming = backs ? way * -1 : their_way;
        }
        const auto is_near = [](Point a, Point b) { return norm(a - b) < 2.5F; };
        if (is_coming || dot(their_way, way) > 0.8F || is_near(waypoint_of(*theirs), waypoint_of(corridor)) ||
            is_near(theirs->passed, waypoint_of(corridor))) {
            const bool is_steady = theirs->set_back == PlayTime{} && (is_coming || dot(their_way, way) > 0.95F);
            corridor.queue_moved =
                std::max({corridor.queue_moved, theirs->queue_moved, is_steady ? theirs->gained : PlayTime{}});
        }
    });
    if (oncoming) {
        give_way(sim.view.navigator.walls(), body, corridor, *oncoming, body.radius, now);
    } else if (is_blocked && now - corridor.gained > long_blocked &&
               (corridor.is_blocked == 0 || norm(corridor.blocked_at - body.position) > 3)) {
        corridor.is_blocked = 1;
        corridor.blocked_at = body.position;
        corridor.stale = 1;
    } else {
        step_round_wall(sim.view.navigator.walls(), body, corridor, way, now);
    }
}

Vector dodge_of(const Crowd::Agent& agent, const Crowd::Agent& runner) {
    // Seconds ahead that people see it coming, and the metres that they like to leave it.
    constexpr float seconds_ahead = 2;
    constexpr float berth = 0.35F;
    const Vector off = agent.position - runner.position;
    const Vector closing = runner.velocity - agent.wish;
    const float time = dot(off, closing) / std::max(dot(closing, closing), 1e-4F);
    if (time < -0.1F || time > seconds_ahead || agent.space != runner.space ||
        std::abs(agent.position.z - runner.position.z) > storey + 1) {
        return {};
    }
    const Vector across = right_of(unit(closing));
    const float miss = dot(off, across);
    const float lack = agent.radius + runner.radius + berth - std::abs(miss);
    return lack > 0 ? across * std::copysign(std::min(2 * lack / std::max(time - 0.3F, 0.25F), 2.0F), miss) : Vector{};
}

} // namespace populace::bodies

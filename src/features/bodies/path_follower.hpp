// Works out the "wish" of a body that has a path, which is its desired velocity before crowd avoidance.

#pragma once

#include "features/bodies/detours.hpp"
#include "sim/simulation.hpp"

namespace populace::bodies {

/// What one thread has found in its part of the bodies during a step.
struct alignas(cache_line) Findings {
    Array<std::uint32_t> searching; ///< The rows of the bodies that need a path search.
    Array<std::uint32_t> held_up;   ///< The rows of those that have made no progress lately, or are backing out.
    Array<std::uint32_t> at_seats;  ///< The rows of those that are getting into a seat or out of one.
    Array<std::pair<PersonId, bool>> ended;  ///< Walks that are over: true for an arrival, false for a failure.
    Array<std::pair<PersonId, Point>> doors; ///< Who has passed a door, and where.
    Detours::Clump clump;
    bool astir = false;       ///< Some body of this part may move in the next step too.
    bool has_runners = false; ///< The game moves some body of this part, which may be running.
    bool is_far_out = false;  ///< Some body of this part is far from the origin.
};

/// Its functions write only the body and the corridor that they are given, so worker threads may share it.
class PathFollower {
public:
    PathFollower(const Simulation& sim, const Detours& detours)
        : sim_(sim), detours_(detours), walls_(sim.view.navigator.walls()) {}

    /// Advances the corridor past the waypoints that the body has reached, and returns the body's wish. Off the
    /// polygons it also takes the body up or down toward its waypoint.
    Vector follow(Body& body, PathCorridor& corridor, Findings& findings) const {
        const Vector ahead = corridor.waypoints[corridor.next].point - body.position;
        const float away = norm(ahead);
        if (!is_cruising(body, corridor, away)) {
            return follow_closely(body, corridor, findings);
        }
        note_progress(body, corridor, away);
        return ahead * (corridor.speed / away);
    }

private:
    /// Metres a second up to which a body takes any corner without slowing.
    static constexpr float walking_pace = 1.7F;
    /// No body is done with a waypoint that is this many metres further off than its lane is wide.
    static constexpr float far_off = 3;

    /// Whether the body has nothing to do but walk on toward its waypoint, which is `away` metres off. That is so in
    /// most steps, and `follow_closely` would come to the same wish.
    bool is_cruising(const Body& body, const PathCorridor& corridor, float away) const;
    /// As `follow`, for any body.
    Vector follow_closely(Body& body, PathCorridor& corridor, Findings& findings) const;
    /// Notes it if the body has come nearer to its next waypoint, which is now `away` metres off.
    void note_progress(const Body& body, PathCorridor& corridor, float away) const;
    /// Whether the body has to look for things that stand in its way.
    bool looks_out(const Body& body, const PathCorridor& corridor, float away) const;
    /// Moves on past the waypoints that the body is done with. Returns false if the corridor has run out.
    bool pass_waypoints(const Body& body, PathCorridor& corridor, Findings& findings) const;
    /// Whether the body is done with its next waypoint, which is `away` metres off.
    bool has_passed(const Body& body, const PathCorridor& corridor, float away) const;
    /// Whether the body counts as being at its goal, which is `away` metres off.
    bool has_arrived(const Body& body, const PathCorridor& corridor, float away) const;
    /// Returns the wish of a body that has to wait at a red light, or nothing if it may walk on.
    std::optional<Vector> wish_at(const Light& light, const Body& body, const PathCorridor& corridor) const;
    /// Returns the offset to head along, which is `ahead` unless the body has strayed or something stands in its way.
    Vector steer(const Body& body, PathCorridor& corridor, Vector ahead, Findings& findings) const;
    /// Returns the most speed from which a runner can still take the corners ahead, and stop at the goal.
    float safe_speed(const Body& body, const PathCorridor& corridor) const;

    const Simulation& sim_;
    const Detours& detours_;
    nav::Walls walls_;
};

inline bool PathFollower::is_cruising(const Body& body, const PathCorridor& corridor, float away) const {
    const PathCorridor::Waypoint& waypoint = corridor.waypoints[corridor.next];
    const PlayTime now = sim_.state.clock.play;
    const auto is_in_lane = [&] {
        return std::abs(dot(right_of(unit(waypoint.point - corridor.from)), body.position - corridor.from)) <=
               waypoint.room;
    };
    return away > waypoint.room + far_off && waypoint.hold == PathCorridor::Hold::free && waypoint.is_door == 0 &&
           waypoint.light == 0 && waypoint.terrain == plain && waypoint.area == body.area &&
           waypoint.point.z == body.position.z && corridor.speed <= walking_pace && now >= corridor.backs_until &&
           now - corridor.advanced() < std::min<std::int64_t>(sim_.content.host.patience, play_ticks_per_second / 2) &&
           !looks_out(body, corridor, away) && (waypoint.room == 0 || is_in_lane());
}

inline void PathFollower::note_progress(const Body& body, PathCorridor& corridor, float away) const {
    if (away >= corridor.nearest - 0.15F) {
        return;
    }
    const PlayTime now = sim_.state.clock.play;
    corridor.nearest = away;
    corridor.gained = now;
    const auto is_well_beyond = [&] {
        const Vector leg = corridor.waypoints[corridor.next].point - corridor.passed;
        const float beyond = dot(body.position - corridor.passed, leg);
        return beyond > 0 && beyond * beyond > 0.25F * dot(leg, leg);
    };
    if (corridor.from == corridor.passed && is_well_beyond()) {
        corridor.queue_moved = now;
        corridor.set_back = {};
    } else if (corridor.set_back != PlayTime{} && norm(body.position - corridor.passed) > 5) {
        corridor.set_back = {};
    }
}

inline bool PathFollower::looks_out(const Body& body, const PathCorridor& corridor, float away) const {
    // Metres from its goal within which a body looks out for people who are seated in its way.
    constexpr float last_stretch = 7;
    const PlayTime now = sim_.state.clock.play;
    return !detours_.standing().empty() && body.avoids != 0 &&
           (!sim_.state.sight.obstacles.empty() || (corridor.is_on_last_leg() && away < last_stretch) ||
            now - corridor.gained > play_ticks_per_second / 2 || now - corridor.wary < 3 * play_ticks_per_second);
}

/// Metres a second at which a body steps out of the way.
constexpr float stepping_aside = 0.8F;

} // namespace populace::bodies

// Works out the "wish" of a body that has a path, which is its desired velocity before crowd avoidance.

#pragma once

#include "features/bodies/detours.hpp"
#include "sim/simulation.hpp"

namespace populace::bodies {

/// What one thread has found in its part of the bodies during a step.
struct alignas(cache_line) Findings {
    Array<std::uint32_t> searching; ///< The rows of the bodies that need a path search.
    Array<std::uint32_t> held_up;   ///< The rows of those that have made no progress lately, or are backing out.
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
    Vector follow(Body& body, PathCorridor& corridor, Findings& findings) const;

private:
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

/// Metres a second at which a body steps out of the way.
constexpr float stepping_aside = 0.8F;

} // namespace populace::bodies

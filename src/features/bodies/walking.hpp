// Path following for bodies, the people who are near enough to an observer to be shown. The body LOD calls
// `keep_formations` and then `step` in each play tick (0.1 s) in which some body may move. A "wish" is a body's desired
// velocity, before crowd avoidance. A "corridor" is the next few corners of its path.

#pragma once

#include "features/bodies/crowd.hpp"
#include "features/bodies/detours.hpp"
#include "sim/simulation.hpp"

namespace populace::bodies {

/// Takes the bodies through one play tick: finds their paths, steps them through the crowd, and ends their walks.
class Walking {
public:
    Walking(Simulation& sim, const Tasks& tasks);
    /// Works out each follower's wish for the coming step, and slows any leader whose follower has fallen behind.
    void keep_formations();
    void step();

private:
    /// What one thread has found in its part of the bodies.
    struct alignas(cache_line) Share {
        Array<std::uint32_t> searching;         ///< The rows of the bodies that need a path search.
        Array<std::pair<PersonId, bool>> ended; ///< Walks that are over: true for an arrival, false for a failure.
        Detours::Clump clump;
        bool astir = false; ///< Some body of this share may move in the next step too.
    };

    /// Returns the grid of walls that applies in the area, or null.
    const Grid* walls_of(AreaId area) const;
    void make_room();
    /// Runs path searches for the bodies that need one, up to the budget of one step.
    void find_ways();
    /// Searches for the body's path, and fills its corridor with the first corners.
    void plan(Body& body, PathCorridor& corridor, Share& share);
    /// Advances the corridor past the waypoints that the body has reached, and returns the body's wish.
    Vector follow(Body& body, PathCorridor& corridor, Share& share) const;
    /// Returns the wish of a body that has no corridor, because it is not walking or because the game moves it.
    static Vector wish_off_corridor(Body& body, Share& share);
    /// Returns the wish of the body in that row. With `may_wait`, a body that needs a path search is listed for one.
    Vector wish_of(std::size_t row, Share& share, bool may_wait);
    /// Returns the wish of a body that has to wait at a red light, or nothing if it may walk on.
    std::optional<Vector> wish_at(const Light& light, const Body& body, const PathCorridor& corridor) const;
    /// Whether the body is done with its next waypoint, which is `away` metres off.
    bool has_passed(const Body& body, const PathCorridor& corridor, float away) const;
    /// Whether the body counts as being at its goal, which is `away` metres off.
    bool has_arrived(const Body& body, const PathCorridor& corridor, float away) const;
    /// Applies the result of avoidance to the body, and turns it.
    void move(Body& body, Crowd::Motion motion, Share& share) const;
    void make_agents(Share& share, std::size_t first, std::size_t end);
    void finish_walks();

    /// What walking in a group asks of one body.
    struct FormationInput {
        std::optional<Vector> wish; ///< For a follower who is in formation.
        float pace = 1;             ///< Scales the speed of a leader who waits for a follower.
    };

    Simulation& sim_;
    Sight& sight_;
    const Tasks& tasks_;
    Vector largest_turn_; ///< The cosine and sine of the most that a body turns in one step.
    Crowd crowd_;
    Detours detours_;
    Array<Crowd::Agent> agents_;   ///< One for each body, and then one for each obstacle.
    Array<FormationInput> drills_; ///< By body. Empty in a world without groups.
    Array<nav::Corner> corners_;
    Array<Share> shares_;
    Array<std::pair<PersonId, bool>> ended_;
};

} // namespace populace::bodies

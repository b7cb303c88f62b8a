#pragma once

#include "features/bodies/crowd.hpp"
#include "features/bodies/detours.hpp"
#include "sim/simulation.hpp"

namespace populace::bodies {

/// Takes the bodies through one play tick: finds their ways, steps them through the crowd, and ends their walks.
class Walking {
public:
    Walking(Simulation& sim, const Tasks& tasks);
    /// Works out what followers would like to do in the step that comes next.
    void keep_formations();
    void step();

private:
    /// What one thread has found in its part of the bodies.
    struct alignas(cache_line) Share {
        Array<std::uint32_t> searching;         ///< The bodies that have no way yet.
        Array<std::pair<PersonId, bool>> ended; ///< And whether they arrived.
        Detours::Clump clump;
        bool astir = false;
    };

    const Grid* walls_of(AreaId area) const;
    void make_room();
    void find_ways();
    void plan(Body& body, PathCorridor& corridor, Share& share);
    /// Moves on to later waypoints, and gives the velocity that they would like.
    Vector follow(Body& body, PathCorridor& corridor, Share& share) const;
    /// For someone who stands, waits for a search or is the game's to move.
    static Vector wish_off_corridor(Body& body, Share& share);
    /// With `may_wait`, one that needs a search is listed for it instead.
    Vector wish_of(std::size_t row, Share& share, bool may_wait);
    std::optional<Vector> wish_at(const Light& light, const Body& body, const PathCorridor& corridor) const;
    bool has_passed(const Body& body, const PathCorridor& corridor, float away) const;
    bool has_arrived(const Body& body, const PathCorridor& corridor, float away) const;
    void move(Body& body, Crowd::Motion motion, Share& share) const;
    void make_agents(Share& share, std::size_t first, std::size_t end);
    void finish_walks();

    /// What a body's group asks of it.
    struct Drill {
        std::optional<Vector> wish;
        float pace = 1;
    };

    Simulation& sim_;
    Sight& sight_;
    const Tasks& tasks_;
    Vector largest_turn_; ///< Its cosine and sine.
    Crowd crowd_;
    Detours detours_;
    Array<Crowd::Agent> agents_; ///< By body, and then by obstacle.
    Array<Drill> drills_;        ///< By body, or empty.
    Array<nav::Corner> corners_;
    Array<Share> shares_;
    Array<std::pair<PersonId, bool>> ended_;
};

} // namespace populace::bodies

#pragma once

#include "activity/executor.hpp"
#include "crowd/crowd.hpp"
#include "space/ways.hpp"

namespace populace {

/// Takes the bodies through one play tick: finds their ways, steps them through the crowd, and ends their walks.
class Walking {
public:
    Walking(Executor& run, const Tasks& tasks);
    /// Works out what followers would like to do in the step that comes next.
    void keep_formations();
    void step();

private:
    const Grid* walls_of(AreaId area) const;
    void plan(Body& body, Course& course);
    /// Moves on to later waypoints, and gives the velocity that they would like.
    Vector follow(Body& body, Course& course);
    /// For someone who stands, waits for a search or is the game's to move.
    Vector wish_off_course(Body& body);
    Vector wish_of(Body& body, std::size_t& searches);
    std::optional<Vector> wish_at(const Light& light, const Body& body, const Course& course) const;
    bool has_passed(const Body& body, const Course& course, float away) const;
    bool has_arrived(const Body& body, const Course& course, float away) const;
    void move(Body& body, const Crowd::Agent& agent);
    void finish_walks();

    /// What a body's group asks of it.
    struct Drill {
        std::optional<Vector> wish;
        float pace = 1;
    };

    Executor& run_;
    Sight& sight_;
    const Tasks& tasks_;
    Vector largest_turn_; ///< Its cosine and sine.
    Crowd crowd_;
    Array<Crowd::Agent> agents_;
    Array<std::uint32_t> owners_; ///< The body of each agent that has one.
    Array<Drill> drills_;         ///< By body, or empty.
    Array<Corner> corners_;
    std::vector<const Obstacle*> clump_;
    Array<std::pair<PersonId, bool>> ended_; ///< And whether they arrived.
};

} // namespace populace

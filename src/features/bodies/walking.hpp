// Moves the bodies, the people who are near enough to an observer to be shown. The body LOD calls `keep_formations` and
// then `step` in each play tick (0.1 s) in which some body may move. A "wish" is a body's desired velocity, before
// crowd avoidance. A "corridor" is the next few corners of its path.

#pragma once

#include "features/bodies/crowd.hpp"
#include "features/bodies/path_follower.hpp"
#include "features/bodies/path_planner.hpp"
#include "features/bodies/town_walls.hpp"

namespace populace::bodies {

/// Takes the bodies through one play tick: finds their paths, steps them through the crowd, and ends their walks.
class Walking {
public:
    Walking(Simulation& sim, const Tasks& tasks);
    Walking(const Walking&) = delete;
    Walking(Walking&&) = delete;
    Walking& operator=(const Walking&) = delete;
    Walking& operator=(Walking&&) = delete;
    ~Walking() = default;

    /// Works out each follower's wish for the coming step, and slows any leader whose follower has fallen behind.
    void keep_formations();
    void step();

private:
    /// How far a body may go toward the road that it walks beside.
    struct Kerb {
        Vector toward{}; ///< A unit vector, or zero if there is no road.
        float room = 0;  ///< A little below 0 for a body that is over the kerb, which then edges back.

        static Kerb of(const PathCorridor& corridor, Point position) {
            return corridor.count == 0 || corridor.kerb == Vector{}
                       ? Kerb{}
                       : Kerb{unit(corridor.kerb), std::max(corridor.room_to_kerb(position), -0.03F)};
        }
    };
    /// What walking in a group asks of one body.
    struct FormationInput {
        std::optional<Vector> wish; ///< For a follower who is in formation.
        Kerb kerb;                  ///< The leader's, for such a follower.
        float rise = 0;             ///< How far such a follower is under the leader's lane.
        float pace = 1;             ///< Scales the speed of a leader who waits for a follower.
    };

    void make_room();
    void make_agents(Findings& findings, std::size_t first, std::size_t end);
    /// Sets the agent of the body in that row. With `may_wait`, a body that needs a path search is listed for one.
    void make_agent(std::size_t row, Findings& findings, bool may_wait);
    Vector wish_of(std::size_t row, Findings& findings, bool may_wait);
    /// Returns the wish of a body that has no corridor, because it is not walking or because the game moves it.
    static Vector wish_off_corridor(Body& body, Findings& findings);
    /// Finds what the body stands on. Returns the wish of one that is in a wall, which is to step out of it.
    std::optional<Vector> find_foothold(std::size_t row);
    /// Runs path searches for the bodies that need one, up to the budget of one step.
    void find_ways();
    /// Has everyone make way for the fast movers who do not give way themselves.
    void dodge_runners();
    /// Moves the agents near the origin if they are so far out that their positions are too coarse for a step.
    void bring_near();
    /// Returns how far the body in that row gets if it tries to take the step. `foothold` is updated to where it ends.
    Vector fenced(std::size_t row, Vector step, nav::Foothold& foothold) const;
    /// Applies the result of avoidance to the body in that row, and turns it.
    void move(std::size_t row, Findings& findings);
    /// Turns the body toward its `velocity`, whose length is `speed`, or else toward what it looks at.
    void turn(Body& body, Vector velocity, float speed, Findings& findings) const;
    void review_hold_ups();
    void announce_doors();
    void finish_walks();

    Simulation& sim_;
    Sight& sight_;
    const Tasks& tasks_;
    nav::Walls walls_;
    Vector largest_turn_; ///< The cosine and sine of the most that a body turns in one step.
    Crowd crowd_;
    Crowd::Fence fence_;
    Detours detours_;
    PathPlanner planner_;
    PathFollower follower_;
    TownWalls town_walls_;
    Array<Crowd::Agent> agents_;     ///< One for each body, and then one for each obstacle.
    Array<nav::Foothold> footholds_; ///< By body. Empty in a world without walls.
    Array<Kerb> kerbs_;              ///< By body. Empty in a world without roads.
    Array<FormationInput> drills_;   ///< By body. Empty in a world without groups.
    Array<Findings> findings_;       ///< By thread.
    Array<std::uint32_t> rows_;      ///< Scratch room.
    bool is_far_out_ = false;        ///< Whether `bring_near` has moved the agents in this step.
};

} // namespace populace::bodies

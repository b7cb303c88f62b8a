// Lends a bounded pool of DetourCrowd agents to the people in sight, and walks them where the library asks.
#pragma once

#include "navmesh.hpp"
#include "score.hpp"

#include <map>
#include <recastnavigation/DetourCrowd.h>

class Bodies {
public:
    static constexpr int pool_size = 32;

    /// For a new world or a loaded one. The arguments must outlive it.
    Bodies(populace::World& world, Navmesh& navmesh, Score& score);

    /// Call it after each step of the world.
    void update(float seconds);

private:
    struct Body {
        int agent = 0; ///< An index into the crowd.
        float facing = 0;
        populace_request walk{};
        populace_point goal{};
    };

    void read_events();
    void read_requests();
    void report_poses();
    void finish_walks();

    bool spawn(populace_person person, populace_point position);
    void despawn(populace_person person);
    void start_walk(Body& body, const populace_request_info& request);
    void end_walk(Body& body, int& outcome);

    populace::World& world_;
    const Navmesh& navmesh_;
    Score& score_;
    dtCrowd crowd_;
    /// Ordered, so that answers come in the same order on each run.
    std::map<populace_person, Body> bodies_;
    std::vector<populace_pose> poses_;
};

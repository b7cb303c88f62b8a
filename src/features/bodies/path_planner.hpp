// Finds the paths of walking bodies, and fills each one's corridor with the next few corners.

#pragma once

#include "features/bodies/detours.hpp"
#include "sim/simulation.hpp"

namespace populace::bodies {

/// Starts a leg at `from`, and resets the record of progress that tells whether the body is stuck.
inline void head_for_next(PathCorridor& corridor, Point from, PlayTime now) {
    corridor.from = from;
    corridor.nearest = limits::coordinate * 4;
    corridor.gained = now;
}

/// Notes the kerb that the present leg runs along, if any.
inline void find_kerb(const nav::Ground& ground, PathCorridor& corridor) {
    const PathCorridor::Waypoint& next = corridor.waypoints[corridor.next];
    corridor.kerb = next.room > 0 && next.area == outdoors
                        ? ground.carriageways.kerb_beside(corridor.from, next.point, next.room + 2)
                        : Vector{};
}

/// It runs on the main thread only.
class PathPlanner {
public:
    explicit PathPlanner(Simulation& sim) : sim_(sim) {}

    /// Searches for the body's path, and fills its corridor. Returns false if there is no way.
    bool plan(Body& body, PathCorridor& corridor, const Detours& detours);

private:
    /// Puts the body's route in the query, and returns its start and goal.
    std::array<NavPoint, 2> trace(const Body& body, PathCorridor& corridor, const Detours& detours);
    /// Returns the speed at which the body gets along its corners in the time that the walk would take unseen.
    float speed_for(const Body& body) const;
    /// Returns the end of the leg that leads to that corner.
    PathCorridor::Waypoint waypoint_at(std::size_t corner, float side) const;

    Simulation& sim_;
    Array<nav::Corner> corners_;
    Array<nav::Disc> blockage_;
};

} // namespace populace::bodies

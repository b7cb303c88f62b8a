// Keeps the body of a small child with their minder's in the street. `Walking` calls these before each step.

#pragma once

#include "features/bodies/data.hpp"
#include "nav/walls.hpp"
#include "sim/simulation.hpp"

namespace populace::bodies {

/// Whether the body is that of a small child who is bound for the same place as their minder.
bool is_escorted(const State& state, const Body& body);

/// Returns how far to their minder's side a small child may walk: `widest`, or 0 if a wall lies ahead on that side. So
/// they drop behind in time for a narrow passage, and are not caught at its mouth.
float room_for_child(nav::Walls walls, const Body& child, const Body& minder, float widest);

/// Returns the pace of a small child in the street whose minder is in a building. They wait for one who is coming out.
/// They go in after any other, even if a light has changed between them.
float heed_minder_indoors(PathCorridor& own, const Body& child, const Body& minder, PlayTime now);

/// Returns the pace of a small child in the street whose minder has no body. They wait for one who is coming out.
float heed_unseen_minder(const State& state, PathCorridor& own, PersonId minder);

/// Returns the walking minder whom the body has to get back to before it goes on, or null.
const Body* minder_to_rejoin(const State& state, const Body& child);

/// What keeping together asks of a child and their minder in the coming step.
struct Escorting {
    std::optional<Vector> wish; ///< The child's, unless they are to follow a path of their own.
    float minders_pace = 1;
};

/// `wish` is what their formation asks of the child. Both must have corridors.
Escorting keep_with_minder(Simulation& sim, const Body& child, const Body& minder, std::optional<Vector> wish);

} // namespace populace::bodies

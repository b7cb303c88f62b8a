// What a body does when it has stopped getting anywhere: it waits in a queue, backs out of a narrow way, or looks for
// another way round what blocks it.

#pragma once

#include "features/bodies/crowd.hpp"
#include "sim/simulation.hpp"

namespace populace::bodies {

/// Looks at the neighbours of the body in that row, and notes in its corridor what it is to do in the next steps. Call
/// it on the main thread, after `crowd` has stepped `agents`, which are the bodies and then the obstacles.
void review_hold_up(Simulation& sim, const Crowd& crowd, std::span<const Crowd::Agent> agents, std::size_t row);

/// Returns what a body has to add to its wish to keep out of the way of a runner who does not give way.
Vector dodge_of(const Crowd::Agent& agent, const Crowd::Agent& runner);

} // namespace populace::bodies

// Walks that are aimed at someone or something that may move, for reactions, visits and orders.

#pragma once

#include "sim/simulation.hpp"

namespace populace::pursuit {

/// Starts the next leg of the person's pursuit, or the pursuit itself. The person must be in no stage. While it returns
/// `running`, call it again whenever that leg has ended. In an activity it arranges that, by having the stage begin
/// again.
Progress pursue(Simulation& sim, PersonId id, const Aim& aim);

/// Ends the person's pursuit, if they have one. It leaves their present leg to the caller.
void stop_pursuing(State& state, PersonId id);

/// Starts one walk of about `metres`, away from the danger and not past it. From a room it leads out by the door. With
/// nowhere to go, it returns `finished`.
Progress run_from(Simulation& sim, PersonId id, Point danger, float metres);

} // namespace populace::pursuit

#pragma once

#include "sim/simulation.hpp"
#include "sim/whereabouts.hpp"

namespace populace::senses {

/// Has someone who has sensed a stimulus, and who has a `Notice`, make what they will of it.
/// `apparent` is where it is for them: the doorway, if it comes from another area.
void respond(Simulation& sim, PersonId id, const Stimulus& stimulus, const Pose& pose, Point apparent);
/// For a stimulus that was in range, whatever came of it.
void note_verdict(Simulation& sim, PersonId id, const Stimulus& stimulus, Verdict verdict, ActivityId activity = {},
                  std::size_t detail = 0);

/// For someone in a reaction: has them aim again if they are after someone who has moved.
void keep_chasing(Simulation& sim, const Notice& notice);

} // namespace populace::senses

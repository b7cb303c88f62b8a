// What a person does about a stimulus, such as a shout, once perception has found them in its range. They may start a
// reaction, which is an activity that interrupts their own. The outcome is kept as a `Verdict` in their `Notice`, a row
// that the caller must have made already.

#pragma once

#include "sim/simulation.hpp"
#include "sim/whereabouts.hpp"

namespace populace::senses {

/// Has a person who has sensed the stimulus react to it, glance at it or ignore it. `pose` is the person's own.
/// `apparent` is where the stimulus seems to them to be, which is the doorway if it comes from another area.
/// `reactions`, if given, counts those who have started one, so that all but the first are slower off the mark.
void respond(Simulation& sim, PersonId id, const Stimulus& stimulus, const Pose& pose, Point apparent,
             std::size_t* reactions = nullptr);
/// Records what came of a stimulus that had the person in range, and raises `noticed` if they sensed it. For
/// `Verdict::unless`, `detail` is the index of the condition that held. Returns false if an earlier verdict is kept
/// instead.
bool note_verdict(Simulation& sim, PersonId id, const Stimulus& stimulus, Verdict verdict, ActivityId activity = {},
                  std::size_t detail = 0);

} // namespace populace::senses

#pragma once

#include "activity/executor.hpp"

namespace populace {

/// Has someone who has sensed a stimulus, and who has a `Notice`, make what they will of it.
/// `apparent` is where it is for them: the doorway, if it comes from another area.
void respond(Executor& run, PersonId id, const Stimulus& stimulus, const Pose& pose, Point apparent);
/// For a stimulus that was in range, whatever came of it.
void note_verdict(Executor& run, PersonId id, const Stimulus& stimulus, Verdict verdict, ActivityId activity = {},
                  std::size_t detail = 0);

} // namespace populace

// Raises stimuli: events at a point, such as a shout or a shot, that people nearby may notice and react to. Deeds,
// thrown items that land, bumps and the C API all raise them through these functions.

#pragma once

#include "sim/simulation.hpp"

namespace populace::senses {

/// Stamps the stimulus with the time, and queues it. It starts to reach people in the next play tick at the earliest.
void emit(Simulation& sim, Stimulus stimulus);

/// Raises a stimulus of that kind, with the kind's own range, where the holder (a person or a place) is. A person
/// becomes its source.
void emit_from(Simulation& sim, std::size_t kind, Holder holder);

} // namespace populace::senses

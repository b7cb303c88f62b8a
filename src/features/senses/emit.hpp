// Raises stimuli: events at a point, such as a shout or a shot, that people nearby may notice and react to. Deeds,
// thrown items that land, bumps and the C API all raise them through these functions.

#pragma once

#include "sim/simulation.hpp"

namespace populace::senses {

/// Stamps the stimulus with the time, and queues it. It starts to reach people in the next play tick at the earliest.
void emit(Simulation& sim, Stimulus stimulus);

/// Queues a stimulus that stands for a state of things, such as a body in the street. It keeps its time, by which
/// people know it for the same one, and the game is not told of each repeat.
void renew(Simulation& sim, const Stimulus& stimulus);

/// Notes that the person has just taken part in a shared stay that raises that kind, so that they do not witness it.
void add_party(State& state, PersonId id, std::size_t kind);

/// Returns a stimulus of that kind, with the kind's own range, where the holder (a person or a place) is. A person
/// becomes its source.
Stimulus stimulus_from(const Simulation& sim, std::size_t kind, Holder holder);

/// Raises the stimulus of deeds that the doer or else the place has done, to the partner if there is one.
void emit_deed(Simulation& sim, std::size_t kind, PersonId doer, PlaceId place, PersonId partner);

} // namespace populace::senses

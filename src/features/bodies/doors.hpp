#pragma once

#include "sim/simulation.hpp"

namespace populace::bodies {

/// Opens the door at that position for the person, or keeps it open a little longer. `place` is none for an entry of
/// `[doors]`.
void hold_door_open(Simulation& sim, PersonId id, Point position, PlaceId place);
/// Opens the entries of `[doors]` that bodies are coming up to, and shuts each door that nobody has needed lately.
void swing_doors(Simulation& sim);
bool is_door_open(const Sight& sight, Point position);

} // namespace populace::bodies

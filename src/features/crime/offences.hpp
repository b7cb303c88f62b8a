// Records crimes and their punishment, for witnesses and deeds.

#pragma once

#include "sim/simulation.hpp"

namespace populace::crime {

/// Someone has sensed the stimulus. If it is a crime, its source is now wanted.
void note_witness(Simulation& sim, const senses::Stimulus& stimulus);

/// Notes that the person has taken goods in a crime of that kind.
void add_loot(Simulation& sim, std::size_t kind, Loot loot);

/// The person has been punished, and is wanted for nothing more.
void close_offences(Simulation& sim, PersonId id);

/// Sends the person to jail for that long. The time begins at once, so it includes the walk.
void jail(Simulation& sim, PersonId id, PlaceId place, Seconds sentence, PersonId by);

} // namespace populace::crime

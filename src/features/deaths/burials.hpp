// Buries the dead, for the deaths system and for ageing.

#pragma once

#include "sim/simulation.hpp"

namespace populace::deaths {

/// Passes on the goods and the work of a dead person, and tells the game. It does nothing for someone who has been
/// buried. It may add a person, so call it only as a tick ends.
void bury(Simulation& sim, PersonId id);

} // namespace populace::deaths

#pragma once

#include "sim/simulation.hpp"

namespace populace::deeds {

/// Carries out a transfer that the game has allowed. Tells if any goods moved, or were set aside for a stay.
bool allow_transfer(Simulation& sim, const Request& request);

/// `do`, where it has deeds. They begin as the stay does, and land as it ends.
extern const Verb work_verb;

} // namespace populace::deeds

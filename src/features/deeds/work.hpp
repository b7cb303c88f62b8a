// Declares the verb of a `do` stage that has deeds (`makes`, `buys`, `set` and the like), and the function that the
// host feature calls when the game allows one of the transfers that deeds ask for.

#pragma once

#include "sim/simulation.hpp"

namespace populace::deeds {

/// Carries out a transfer that the game has allowed. Returns true if any goods moved or were set aside for a stay.
bool allow_transfer(Simulation& sim, const Request& request);

/// The verb of a `do` stage with deeds. The deeds begin as the stage does, and land (take effect) as it ends.
extern const Verb work_verb;

} // namespace populace::deeds

#pragma once

#include "state/state.hpp"

namespace populace {

/// Runs one environment tick: the sky, then the weather, then the world's own cycles. Tells if the weather changed.
bool update_environment(const Definitions& definitions, State& state);

} // namespace populace

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::inline sim {

/// Runs one environment tick: the sky, then the weather, then the world's own cycles. Tells if the weather changed.
bool update_environment(const Content& content, const Map& map, State& state);

} // namespace populace::inline sim

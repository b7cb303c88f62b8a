// The environment tick, which the world runs at its start and then every `Climate::tick` game seconds.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::inline sim {

/// Updates the sky, then the weather, then the world's own cycles, and sets the time of the next environment tick.
/// Returns true if the weather changed.
bool update_environment(const Content& content, const Map& map, State& state);

} // namespace populace::inline sim

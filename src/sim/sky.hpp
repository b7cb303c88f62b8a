// The part of the environment that follows from the game time and the seed alone. Each environment tick updates it.

#pragma once

#include "model/climate.hpp"

namespace populace::inline sim {

/// Sets the calendar, sun, temperature and moon in `environment` for the time `now`.
void update_sky(const Climate& climate, std::uint64_t seed, GameTime now, Environment& environment);

} // namespace populace::inline sim

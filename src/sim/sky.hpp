#pragma once

#include "model/climate.hpp"

namespace populace::inline sim {

/// Sets the calendar, sun, temperature and moon for a moment. They follow from the time and the seed alone.
void update_sky(const Climate& climate, std::uint64_t seed, GameTime now, Environment& environment);

} // namespace populace::inline sim

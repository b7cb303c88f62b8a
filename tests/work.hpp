#pragma once

#include "api/handle.hpp"
#include "support.hpp"

namespace populace::testing {

/// The searching that a world on one thread has done so far.
inline Search::Work work_of(const tools::Simulation& world) { return world.world()->world->search().work; }

} // namespace populace::testing

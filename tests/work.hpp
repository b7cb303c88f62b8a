#pragma once

#include "api/handle.hpp"
#include "support.hpp"

namespace populace::testing {

/// The searching that a world on one thread has done so far.
inline nav::Query::Work work_of(const tools::Simulation& world) { return world.world()->world->query().work; }

} // namespace populace::testing

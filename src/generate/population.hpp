#pragma once

#include "space/space.hpp"

namespace populace {

/// Gives everyone their cohort, home, work, habit, needs and starting point. The tables must be sized already.
void generate_population(const Definitions& definitions, const Space& space, State& state, Report& report);

} // namespace populace

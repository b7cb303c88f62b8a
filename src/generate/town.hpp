#pragma once

#include "state/definitions.hpp"

namespace populace {

/// Adds the streets and places of `[town]`, in proportion to the population.
void generate_town(Definitions& definitions, Report& report);

} // namespace populace

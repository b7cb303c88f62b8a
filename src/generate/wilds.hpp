#pragma once

#include "state/definitions.hpp"

namespace populace {

/// Lays out the grid, scenery and places of `[wilds]`, if the world has it.
void generate_wilds(Definitions& definitions, Report& report);

} // namespace populace

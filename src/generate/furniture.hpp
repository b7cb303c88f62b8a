#pragma once

#include "state/definitions.hpp"

namespace populace {

/// Adds the places of each kind that stands `beside` others, turned toward the street.
void furnish_streets(Definitions& definitions, Report& report);

} // namespace populace

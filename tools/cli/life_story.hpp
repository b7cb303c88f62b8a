#pragma once

#include "cli/json.hpp"
#include "common/simulation.hpp"

/// What `why` tells of someone's age, family, ties and memory. In a world without those it is nothing, or null.
namespace populace::tools {

void print_life(const Simulation& simulation, populace_person person);
Json life_json(const Simulation& simulation, populace_person person);

} // namespace populace::tools

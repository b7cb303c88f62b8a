// Where in a building someone is, for `why`.
#pragma once

#include "cli/json.hpp"
#include "common/simulation.hpp"

namespace populace::tools {

/// Prints a line such as "Indoors: at the stove in the kitchen, on floor 2", or nothing for someone in no building.
void print_indoors(const Simulation& simulation, populace_person person);
/// Returns the floor, the room and the furniture, or null for someone in no building.
Json indoors_json(const Simulation& simulation, populace_person person);

} // namespace populace::tools

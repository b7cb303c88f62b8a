// Writes the people, patrols and locked doors of a Tiled map as entries of the generated file.
#pragma once

#include "import/tiled/people.hpp"

namespace populace::tools::tiled {

/// Adds them to the draft. `places` are those of the plan, with their final keys. Returns a line for each role and key
/// item that had to be defined.
std::vector<std::string> write_people(Plan& plan, const std::vector<NewPlace>& places, double tile_size, Roles& roles,
                                      Draft& draft);

} // namespace populace::tools::tiled

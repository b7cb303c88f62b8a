#pragma once

#include "common/files.hpp"
#include "core/random.hpp"

namespace populace::testing {

/// Nine people and four places, with features combined in ways that no designer would choose.
std::string draw_world(Random& random);
/// One of those, and a file that may add death, extras, objects, scenes, senses, families and a grid.
std::vector<tools::File> draw_lively_world(Random& random);

} // namespace populace::testing

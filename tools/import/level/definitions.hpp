// Defines the roles, terrains and keys that a level's nodes name but no file has, so that the world loads.
#pragma once

#include "import/level/places.hpp"
#include "import/shared/draft.hpp"

namespace populace::tools::level {

/// Adds an entry to the draft for each, and returns a line about each for the summary.
std::vector<std::string> define_missing(const Level& level, const Tags& tags, const Placed& placed, Draft& draft);

} // namespace populace::tools::level

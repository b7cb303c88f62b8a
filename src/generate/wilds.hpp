// The generator of open country, which runs once after the world files have been read and before people are made.

#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Lays out the grid, scenery and places of `[wilds]`, if the world has it.
void generate_wilds(Content& content, Map& map, Report& report);

} // namespace populace::generate

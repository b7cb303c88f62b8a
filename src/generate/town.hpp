// The generator of towns, which runs once after the world files have been read and before people are made.

#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Adds the streets, lights and places of `[town]`, in proportion to the population, if the world has that section.
void generate_town(Content& content, Map& map, Report& report);

} // namespace populace::generate

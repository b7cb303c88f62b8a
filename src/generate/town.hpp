#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Adds the streets and places of `[town]`, in proportion to the population.
void generate_town(Content& content, Map& map, Report& report);

} // namespace populace::generate

#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Adds the places of each kind that stands `beside` others, turned toward the street.
void furnish_streets(Content& content, Map& map, Report& report);

} // namespace populace::generate

// The generator of street furniture, such as benches and stalls. It runs once, after all other places have been made.

#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Adds the places of each kind that has `beside`. They stand by the doors of other places, turned toward the street.
void furnish_streets(Content& content, Map& map, Report& report);

} // namespace populace::generate

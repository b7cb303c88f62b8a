#pragma once

#include "core/random.hpp"
#include "support.hpp"

namespace populace::testing {

/// Nine people and four places, with features combined in ways that no designer would choose.
std::string draw_world(Random& random);
/// Nothing has leaked, nobody is stuck, and everyone can be asked about.
void expect_sound(const Town& town);

} // namespace populace::testing

// Sets up a person's life when the world starts, or when the person is added or born: their sex, age, name, graded
// traits and skills, and for a newborn their family.

#pragma once

#include "nav/navigator.hpp"

namespace populace::society {

/// Clears the person's society rows, and draws their sex, age, life span, name, grades and skills. An explorer also
/// takes a first look round. The person must have their location and goods already.
void endow(const Content& content, const nav::Navigator& navigator, State& state, PersonId id);
/// Makes a person who has just been through `endow` the newborn child of `parents`, mother first. One of the two
/// parents may be none, but not both.
void descend_from(const Content& content, State& state, PersonId child, std::array<PersonId, 2> parents);

} // namespace populace::society

#pragma once

#include "nav/navigator.hpp"

namespace populace::society {

/// Gives someone who has their place and goods an age, a name, grades, skills and a first look round.
void endow(const Content& content, const nav::Navigator& navigator, State& state, PersonId id);
/// Makes someone who has just been endowed the newborn child of these, of whom either may be nobody.
void descend_from(const Content& content, State& state, PersonId child, std::array<PersonId, 2> parents);

} // namespace populace::society

#pragma once

#include "space/space.hpp"

namespace populace {

/// Gives someone who has their place and goods an age, a name, grades, skills and a first look round.
void endow(const Definitions& definitions, const Space& space, State& state, PersonId id);
/// Makes someone who has just been endowed the newborn child of these, of whom either may be nobody.
void descend_from(const Definitions& definitions, State& state, PersonId child, std::array<PersonId, 2> parents);

} // namespace populace

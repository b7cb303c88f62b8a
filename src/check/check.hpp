#pragma once

#include "space/space.hpp"
#include "state/state.hpp"

namespace populace {

/// Warns of what loads but is probably not meant, in a world whose people have their addresses. It stays silent
/// wherever it cannot be sure, and changes nothing but the report.
void warn_of_likely_mistakes(const Definitions& definitions, const Space& space, const State& state, Search& search,
                             Report& report);

} // namespace populace

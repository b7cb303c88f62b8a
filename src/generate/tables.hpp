#pragma once

#include "state/state.hpp"

namespace populace {

/// A state in which nobody has been made yet. The edits must have been made to the definitions.
State empty_state(const Definitions& definitions, Edits edits);
/// Gives a row to each person and place that lacks one, and the tables that locks need once there are any.
void size_tables(const Definitions& definitions, State& state);

} // namespace populace

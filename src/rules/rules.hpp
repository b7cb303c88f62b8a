#pragma once

#include "activity/executor.hpp"

namespace populace {

void size_rules(const Definitions& definitions, Rules& rules);
/// Has the rules of the world and of places looked at again, after a change in what they read.
void stir_rules(Rules& rules);

std::unique_ptr<Feature> make_rules(Executor& run);
std::unique_ptr<Feature> make_cues(Executor& run);

} // namespace populace

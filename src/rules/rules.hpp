#pragma once

#include "activity/executor.hpp"

namespace populace {

/// Makes a memory for each site. Those that there were `before` keep theirs.
void size_rules(const Definitions& definitions, std::span<const Site> before, Rules& rules);
/// Has the rules of the world and of places looked at again, after a change in what they read.
void stir_rules(Rules& rules);

/// Whether the world has rules, or interrupts whose condition can be over before everyone is woken for it.
bool needs_rule_book(const Definitions& definitions);
std::unique_ptr<Feature> make_rules(Executor& run);
std::unique_ptr<Feature> make_ageing(Executor& run);
std::unique_ptr<Feature> make_cues(Executor& run);
/// Plays the rules of scripts.
std::unique_ptr<Feature> make_director(Executor& run);

} // namespace populace

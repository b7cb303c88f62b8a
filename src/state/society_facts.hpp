#pragma once

#include "state/facts.hpp"

/// The names by which expressions read lives, ties, memories and plots.
namespace populace {

void add_society_names(const Definitions& definitions, Vocabulary& vocabulary);
/// For a fact whose aspect is `Aspect::life` or later, and a holder that is somebody.
double society_fact(const WorldFacts& facts, Holder holder, Fact fact);

} // namespace populace

#pragma once

#include "sim/simulation.hpp"

/// Raises stimuli.
namespace populace::senses {

/// It reaches people from the next tick of play on.
void emit(Simulation& sim, Stimulus stimulus);

/// With its own range, from where a person or a place is.
void emit_from(Simulation& sim, std::size_t kind, Holder holder);

} // namespace populace::senses

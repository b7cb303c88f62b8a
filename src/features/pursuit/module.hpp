// Declares the pursuit module, and the hook that pursuit.cpp defines for it.

#pragma once

#include "model/module.hpp"
#include "sim/simulation.hpp"

/// Pursuit: chasing, following, leading and fleeing, aimed at someone who moves. See docs/pursuit.md.
///
/// Uses: buildings.
namespace populace::pursuit {

extern const Module module;

// pursuit.cpp

void add_systems(Simulation& sim);

} // namespace populace::pursuit

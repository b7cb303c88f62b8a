// Declares the deaths module, and the hook that burials.cpp defines for it.

#pragma once

#include "model/module.hpp"
#include "sim/simulation.hpp"

/// Deaths: a body is found, carried and buried, the kin mourn, and goods and work pass on. See docs/deaths.md.
///
/// Uses: deeds, senses.
namespace populace::deaths {

extern const Module module;

// burials.cpp

void add_systems(Simulation& sim);

} // namespace populace::deaths

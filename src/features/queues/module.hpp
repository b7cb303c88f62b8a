// Declares the queues module, and the hook that lines.cpp defines for it.

#pragma once

#include "model/module.hpp"
#include "sim/simulation.hpp"

/// Queues: slots that are given out in order of arrival, to people who wait in line. See docs/queues.md.
///
/// Uses: no other feature.
namespace populace::queues {

extern const Module module;

// lines.cpp

/// Adds the system that runs the lines, if anyone in the world may have to wait in one.
void add_systems(Simulation& sim);

} // namespace populace::queues

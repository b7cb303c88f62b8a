// Declares the visitors module, and the hook that timetable.cpp defines for it.

#pragma once

#include "model/module.hpp"
#include "sim/simulation.hpp"

/// Visitors arrive and leave on a timetable. In between they are away: they keep their id, goods and ties, but nobody
/// can see, hear or call them. See docs/visitors.md.
///
/// Uses: no other feature.
namespace populace::visitors {

extern const Module module;

// timetable.cpp

void add_systems(Simulation& sim);

} // namespace populace::visitors

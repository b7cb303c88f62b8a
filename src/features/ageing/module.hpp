// Declares the ageing module, and the functions that its source files share, listed under the file that defines each.

#pragma once

#include "model/module.hpp"
#include "sim/system.hpp"

/// Ageing: skills fade, goals come and are reached, and people are born, grow up, die and are buried. Its tables are
/// those of society. See docs/society.md.
///
/// Uses: deaths, deeds, goods, households, society.
namespace populace::ageing {

extern const Module module;

// ageing.cpp

/// Adds the systems for ageing and for life events, if the world uses society.
void add_systems(Simulation& sim);

// life_events.cpp

/// Makes the system that carries out queued births, comings of age and burials at the end of a tick.
void add_life_events(Simulation& sim);

} // namespace populace::ageing

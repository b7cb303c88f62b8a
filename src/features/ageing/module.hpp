#pragma once

#include "model/module.hpp"
#include "sim/system.hpp"

/// Ageing: skills fade, goals come and are reached, and people are born, grow up, die and are buried. Its tables are
/// those of society. See docs/society.md.
///
/// Uses: deeds, goods, society.
namespace populace::ageing {

extern const Module module;

// ageing.cpp

void add_systems(Simulation& sim);

// life_events.cpp

/// The system that does those.
std::unique_ptr<System> make_life_events(Simulation& sim);

} // namespace populace::ageing

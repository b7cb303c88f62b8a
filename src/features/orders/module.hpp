#pragma once

#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Orders: the game's commands, which outrank all of a person's own life. See docs/orders.md.
///
/// Uses: schedules.
namespace populace::orders {

extern const Module module;

// orders.cpp

/// Aborts the activities that are suspended for the person. Their orders stand.
void activities_aborted(Simulation& sim, PersonId id);
void add_systems(Simulation& sim);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void carry_over(save::CarryOver& carry);
/// Copies the activities that wait beneath the person's orders. Each owner's frames lie together.
void carry_commitments(save::CarryOver& carry, PersonId was, PersonId id);
void carry_links(save::CarryOver& carry, Simulation& sim);

} // namespace populace::orders

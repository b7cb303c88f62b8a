// Declares the `Module` of the orders feature and its hooks, grouped by the file that defines them.

#pragma once

#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Orders are the game's commands, and outrank all of a person's own life. The activities that an order displaces are
/// suspended until it ends. See docs/orders.md.
///
/// Uses: pursuit, schedules.
namespace populace::orders {

extern const Module module;

// orders.cpp

/// Aborts the person's suspended activities too. The orders themselves stay in force.
void activities_aborted(Simulation& sim, PersonId id);
/// Adds the system that carries out orders, if the game has ever given one. Otherwise `give_order` adds it.
void add_systems(Simulation& sim);

// talking.cpp

void read_stay_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& context, Stage& stage);
void add_detaining(Simulation& sim);

// saves.cpp

/// Refuses a save whose orders and suspended activities do not agree with each other or with the people.
void audit(const save::Manifest& manifest, const State& state);
/// Copies the orders into changed content. One that names a person, place or activity that has gone fails.
void carry_over(save::CarryOver& carry);
/// Copies the person's suspended activities. Those of one owner (an order, or the person's own life) lie together, and
/// are kept or dropped as a whole.
void carry_commitments(save::CarryOver& carry, PersonId was, PersonId id);
/// Sorts the suspended activities by person again, since the people may be in another order.
void carry_links(save::CarryOver& carry, Simulation& sim);

} // namespace populace::orders

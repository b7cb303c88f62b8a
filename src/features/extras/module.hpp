// Declares the feature's `Module`, and those of its hooks that are defined outside module.cpp, under their files'
// names.

#pragma once

#include "generate/population.hpp"
#include "load/reading.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Extras: ambient people with no lasting life, who fill the streets round an observer. See docs/extras.md.
///
/// Uses: bodies, objects, scenes, senses.
namespace populace::extras {

extern const Module module;

// read.cpp

/// Reads `[spawning]` and `[extras]`.
void read_spawning(load::Reading& reading);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_over(save::CarryOver& carry);
/// Restores the last trip of an extra who stands at a place. That trip tells an extra who has gone into a building from
/// one who is about to step out of it.
void stage_carried(save::CarryOver& carry, Simulation& sim, PersonId was, PersonId id);
void finish_carry(save::CarryOver& carry, Simulation& sim);

// spawner.cpp

/// Turns an extra whom the game changes into a resident with a lasting life, a name and a home.
void person_changing(Simulation& sim, PersonId id, generate::Newcomer& change);
void add_systems(Simulation& sim);

} // namespace populace::extras

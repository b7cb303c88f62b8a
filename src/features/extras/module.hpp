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

void read_spawning(load::Reading& reading);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_over(save::CarryOver& carry);
/// An extra who has walked to a building has gone in, which is known by the way that they came.
void stage_carried(save::CarryOver& carry, Simulation& sim, PersonId was, PersonId id);
void finish_carry(save::CarryOver& carry, Simulation& sim);

// spawner.cpp

/// An extra whom the game changes is given a lasting life, with a name and a home.
void person_changing(Simulation& sim, PersonId id, generate::Newcomer& change);
void add_systems(Simulation& sim);

} // namespace populace::extras

// Declares the feature's `Module`, and those of its hooks that are defined outside module.cpp, under their files'
// names.

#pragma once

#include "load/reading.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Things: goods that are dropped, thrown and picked up. See docs/senses.md.
///
/// Uses: goods, senses.
namespace populace::things {

extern const Module module;

// fetch.cpp

/// Reads a `fetch` stage. Returns nothing if the keys are not those of one.
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& activity);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void carry_over(save::CarryOver& carry);

// things.cpp

/// Adds the system that lands thrown things and clears away rotten ones, if the world has any items.
void add_systems(Simulation& sim);

} // namespace populace::things

// Declares the speech module, and its hooks under the files that define them.

#pragma once

#include "model/module.hpp"
#include "sim/simulation.hpp"

/// Speech: lines in the world files, and who says which to whom. See docs/speech.md.
///
/// Uses: no other feature.
namespace populace::speech {

extern const Module module;

// chatter.cpp

/// Adds the system that has people speak, if the world has lines and keeps track of who is where.
void add_systems(Simulation& sim);

// read.cpp

void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity);
void read_stage_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                     const Activity& activity, Stage& stage);
/// Reads `[speech]` and `[lines]`.
void read_after_people(load::Reading& reading);
/// Checks that each topic has lines, and reads `[translations]`.
void finish_reading(load::Reading& reading);
/// Warns of lines that can never be said.
void warn(const check::Review& review);

} // namespace populace::speech

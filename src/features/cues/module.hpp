// Declares the cues module, and the hook that cues.cpp defines for it.

#pragma once

#include "model/module.hpp"
#include "sim/simulation.hpp"

/// Cues: outward signs, such as a shiver or a remark, which change nothing. See docs/stories.md.
///
/// Uses: speech.
namespace populace::cues {

extern const Module module;

// cues.cpp

/// Adds the system that raises cue events, if the world has any cues.
void add_systems(Simulation& sim);

} // namespace populace::cues

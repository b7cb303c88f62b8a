#pragma once

#include "model/module.hpp"
#include "sim/simulation.hpp"

/// Cues: outward signs, such as a shiver or a remark, which change nothing. See docs/stories.md.
///
/// Uses: no other feature.
namespace populace::cues {

extern const Module module;

// cues.cpp

void add_systems(Simulation& sim);

} // namespace populace::cues

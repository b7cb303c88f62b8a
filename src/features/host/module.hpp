// Declares the feature's `Module`, and the one hook that is defined outside module.cpp.

#pragma once

#include "model/module.hpp"
#include "sim/simulation.hpp"

/// The game's side of things: its answers to requests, and its commands that are not orders. See docs/integration.md.
///
/// Uses: bodies, deeds, orders, speech, things.
namespace populace::host {

extern const Module module;

// answers.cpp

/// Adds the system that expires unanswered requests.
void add_systems(Simulation& sim);

} // namespace populace::host

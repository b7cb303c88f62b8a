// Declares the feature's `Module`, and those of its hooks that are defined outside module.cpp, under their files'
// names.

#pragma once

#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Bodies: the people near an observer get a position that moves smoothly and avoids others. See docs/bodies.md.
///
/// Uses: buildings, orders, scenes.
namespace populace::bodies {

extern const Module module;

// body_lod.cpp

/// Creates the body LOD, once the world has had an observer or can raise stimuli.
void add_systems(Simulation& sim);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_over(save::CarryOver& carry);
void stage_carried(save::CarryOver& carry, Simulation& sim, PersonId was, PersonId id);
/// Works out whom each body faces or follows, which has to wait until everyone is back in their stage.
void finish_carry(save::CarryOver& carry, Simulation& sim);

} // namespace populace::bodies

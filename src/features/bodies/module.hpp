#pragma once

#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Bodies: the people near an observer get a position that moves smoothly and avoids others. See docs/bodies.md.
///
/// Uses: orders, scenes.
namespace populace::bodies {

extern const Module module;

// body_lod.cpp

void add_systems(Simulation& sim);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_over(save::CarryOver& carry);
void stage_carried(save::CarryOver& carry, Simulation& sim, PersonId was, PersonId id);
/// Whom a body faces or follows depends on everyone being back.
void finish_carry(save::CarryOver& carry, Simulation& sim);

} // namespace populace::bodies

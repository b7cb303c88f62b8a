#pragma once

#include "check/review.hpp"
#include "load/reading.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Rules: deeds that are done when a condition comes true. See docs/stories.md.
///
/// Uses: deeds, schedules.
namespace populace::rules {

extern const Module module;

// read.cpp

void read_rules(load::Reading& reading);
/// Tells each archetype which rules are for its people.
void list_personal_rules(load::Reading& reading);

// rule_book.cpp

void add_systems(Simulation& sim);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void carry_over(save::CarryOver& carry);

// warnings.cpp

void warn(const check::Review& review);

} // namespace populace::rules

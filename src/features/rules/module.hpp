// Declares the `Module` of the rules feature and its hooks, grouped by the file that defines them.

#pragma once

#include "check/review.hpp"
#include "load/reading.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Rules do deeds when a condition comes true, for the world, a place or a person. See docs/stories.md.
///
/// Uses: deeds, schedules.
namespace populace::rules {

extern const Module module;

// read.cpp

void read_rules(load::Reading& reading);
/// Fills `Archetype::rules` with the rules that apply to each archetype's people.
void list_personal_rules(load::Reading& reading);

// rule_book.cpp

/// Adds the system that fires rules, if the world has any, or has an interrupt whose condition may hold only briefly.
void add_systems(Simulation& sim);

// saves.cpp

/// Refuses a save whose rule tables have the wrong size, or whose sweep of them is out of range.
void audit(const save::Manifest& manifest, const State& state);
/// Copies how each rule stands for each person and place into changed content, matching rules by name.
void carry_over(save::CarryOver& carry);

// warnings.cpp

/// Warns of each rule that can never fire.
void warn(const check::Review& review);

} // namespace populace::rules

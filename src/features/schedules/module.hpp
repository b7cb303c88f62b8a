#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Schedules, appointments and forcing: commitments that have someone at an activity by a time. See docs/schedules.md.
///
/// Uses: no other feature.
namespace populace::schedules {

extern const Module module;

// engagements.cpp

void add_systems(Simulation& sim);

// read.cpp

void add_implied_activity(toml::Value& document);
void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity);
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::Habits& habits);
/// Lists the forces of the files' own activities and rules. Variants, which come later, force what their base does.
void list_forces(load::Reading& reading);
void list_started_activities(const load::Reading& reading, const load::Habits& habits, const Archetype& archetype,
                             std::set<ActivityId>& started);
void add_personal_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::Habits& habits,
                          Archetype& archetype);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_commitments(save::CarryOver& carry, PersonId was, PersonId id);
bool can_carry_frame(const save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved);
void frame_carried(save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved, bool kept);
void carry_links(save::CarryOver& carry, Simulation& sim);

} // namespace populace::schedules

// Declares the `Module` of the schedules feature and its hooks, grouped by the file that defines them.

#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Schedules, appointments and forcing all commit a person to be at an activity by a time. A force is the key `forces`,
/// by which an activity or a rule draws other people in. See docs/schedules.md and docs/day-plans.md.
///
/// Uses: no other feature.
namespace populace::schedules {

extern const Module module;

// engagements.cpp

/// Adds the system that starts and ends people's commitments, if the world has any.
void add_systems(Simulation& sim);

// read_engagements.cpp

/// Adds a 15-minute activity named `appointment`, if some entry has no `do` and the world does not define that
/// activity.
void add_implied_activity(toml::Value& document);
void read_day_plans(load::Reading& reading);
/// Reads `schedule`, `appointments` and `day_plans`.
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& spec);
/// Adds the activities of the archetype's schedule, appointments and day plans.
void list_engaged_activities(const load::Reading& reading, const load::ArchetypeSpec& spec, const Archetype& archetype,
                             std::set<ActivityId>& started);
/// Fills `Archetype::engagements`, and gives the archetype an option for each.
void add_engagements(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                     Archetype& archetype);

// read.cpp

/// Reads `forces`, and gives an activity that has it a first stage named `gather`.
void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity);
/// Fills `Reading::forces` from the activities and rules of the files. Variants of an activity (copies with overrides)
/// are made later, and force what their base does.
void list_forces(load::Reading& reading);
/// Adds the activities that the archetype's schedule, its appointments or a force may commit it to.
void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& spec, const Archetype& archetype,
                             std::set<ActivityId>& started);
/// Gives the archetype an option for each such activity, and fills `Archetype::engagements`.
void add_personal_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                          Archetype& archetype);

// saves.cpp

/// Refuses a save whose commitments are out of range, or do not match the activities that people are in.
void audit(const save::Manifest& manifest, const State& state);
/// Refuses a save with a pending `Summons` that has no force, or that lacks the person or family that its force needs.
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
/// Copies the person's pending forced commitment, and the record of what they have served, into changed content.
void carry_commitments(save::CarryOver& carry, PersonId was, PersonId id);
/// Returns false for a saved activity that answers a commitment which the changed content lacks.
bool can_carry_frame(const save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved);
/// Restores the active commitment along with the activity that answers it or, without `kept`, clears it again.
void frame_carried(save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved, bool kept);
/// Copies each pending `Summons` whose force still exists.
void carry_links(save::CarryOver& carry, Simulation& sim);

} // namespace populace::schedules

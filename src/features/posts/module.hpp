#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Posts: jobs that are manned in shifts. See docs/schedules.md.
///
/// Uses: schedules.
namespace populace::posts {

extern const Module module;

// read.cpp

void read_posts(load::Reading& reading);
void list_started_activities(const load::Reading& reading, const load::Habits& habits, const Archetype& archetype,
                             std::set<ActivityId>& started);
/// Puts the archetype on the staff of each post at its workplaces, and gives it an option for each post that it may
/// hold.
void add_place_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::Habits& habits,
                       Archetype& archetype);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
/// A post that has changed starts its shift afresh, at the same turn of its rota.
void carry_over(save::CarryOver& carry);
/// Gives someone who was at a post, or on their way to it, their seat among its holders, or takes that back.
void frame_carried(save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved, bool kept);

// staffing.cpp

void add_systems(Simulation& sim);

} // namespace populace::posts

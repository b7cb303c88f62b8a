// Declares the `Module` of households and its hooks, grouped by the file that defines them.

#pragma once

#include "model/module.hpp"

/// Uses: society.
namespace populace::households {

extern const Module module;

// read.cpp
void declare(load::Reading& reading);
void read_settings(load::Reading& reading);
void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity);
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& activity);
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& spec);
void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& spec, const Archetype& archetype,
                             std::set<ActivityId>& started);
void add_personal_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                          Archetype& archetype);
void read_after_people(load::Reading& reading);

// warnings.cpp
void warn(const check::Review& review);

// forming.cpp
/// Returns true if the generator puts the entry's people into households by the table of their make-up.
bool is_dealt(const Archetype& archetype);
void homes_dealt(const Content& content, const Map& map, State& state);

// errands.cpp
/// The verb of a `go` to a minder, a child, a child's school, kin or friends. `Sharing::errand` says which.
extern const Verb errand_verb;

// minding.cpp
void add_minding(Simulation& sim);

// gathering.cpp
void add_gathering(Simulation& sim);
/// Returns true if the person is in their own home, and is not there as a neighbour's guest.
bool is_in(const Content& content, const State& state, PersonId id);

// saves.cpp
void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_over(save::CarryOver& carry);
void finish_carry(save::CarryOver& carry, Simulation& sim);

} // namespace populace::households

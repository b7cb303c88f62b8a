// Declares the feature's `Module`, and those of its hooks that are defined outside module.cpp, under their files'
// names.

#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Senses: stimuli, who notices them, and how they react. See docs/senses.md.
///
/// Uses: buildings, crime, factions, orders, pursuit, society.
namespace populace::senses {

extern const Module module;

// perception.cpp

void add_systems(Simulation& sim);

// players.cpp

void add_player_signs(Simulation& sim);

// read.cpp

/// Declares the names of `[stimuli]`, so that other sections can refer to them before `read_stimuli` reads the entries.
void name_stimuli(load::Reading& reading);
void read_stimuli(load::Reading& reading);
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& spec);
void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity);
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& activity);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_over(save::CarryOver& carry);
/// Returns false for a reaction whose stimulus has no kind or no area in the changed content.
bool can_carry_frame(const save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved);

} // namespace populace::senses

#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Society: lives, ties, news and memories of places, and the deeds that change them. See docs/society.md.
///
/// Uses: goods.
namespace populace::society {

extern const Module module;

// minds.cpp

void add_systems(Simulation& sim);

// names.cpp

void add_names(const Content& content, Vocabulary& vocabulary);
/// Adds the names that speak of kinds of place, which are known only once the map has been read.
void add_kind_names(const Map& map, Vocabulary& vocabulary);

// read.cpp

void name_society(load::Reading& reading);
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::Habits& habits);
void finish_society(load::Reading& reading);
bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& fitting);
void read_grades(load::Reading& reading);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_over(save::CarryOver& carry);
bool can_carry_frame(const save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved);

// verbs.cpp

void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity);
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& activity);

} // namespace populace::society

// Declares the society module, and the hooks and helpers that its source files share, listed under the file that
// defines each. `Module` says when each hook is called.

#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Society: lives, ties, news and memories of places, and the deeds that change them. See docs/society.md.
///
/// Uses: factions, goods, pursuit.
namespace populace::society {

extern const Module module;

// minds.cpp

void add_systems(Simulation& sim);

// names.cpp

void add_names(const Content& content, Vocabulary& vocabulary);
/// Adds `self.knows.KIND` and `place.near.KIND`. The kinds of place are known only once the map has been read.
void add_kind_names(const Map& map, Vocabulary& vocabulary);

// read.cpp

/// Declares a variable for each graded trait, skill and goal and for `place.built`, and reads `[skills]` and
/// `[memory]`.
void name_society(load::Reading& reading);
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& spec);
/// Decides whether the world uses this feature, and which kinds of place explorers remember.
void finish_society(load::Reading& reading);
/// Reads the `built` key of a kind or a place. Returns true if the key is there.
bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& fitting);
/// Reads the keys of each graded trait, and calls `add_kind_names`.
void read_grades(load::Reading& reading);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
void carry_over(save::CarryOver& carry);
bool can_carry_frame(const save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved);

// verbs.cpp

/// Reads `with`, `within` and `prefer`. An activity that has `with` gets a first stage that walks to the other person.
void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity);
/// Reads a `go = "unknown"` stage, or a `go = "partner"` that chases whoever was sought out. Returns nothing for any
/// other stage.
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& activity);

} // namespace populace::society

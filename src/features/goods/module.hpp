// Declares the `Module` of the goods feature and its hooks, grouped by the file that defines them.

#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"

/// Goods and variables: the items that people and places hold, and the values of `[vars]`. See docs/goods.md.
///
/// Uses: no other feature.
namespace populace::goods {

extern const Module module;

// names.cpp

/// Lets expressions read `items.NAME`, `vars.NAME` and `holding`.
void add_names(const Content& content, Vocabulary& vocabulary);

// read.cpp

/// Reads the names of `[items]` and all of `[vars]`, so that expressions can refer to them.
void name_goods(load::Reading& reading);
/// Reads the keys of each item: `price`, `money`, `in_hand`, `lies` and `lands`.
void read_items(load::Reading& reading);
/// Reads `items`, `room`, `prices` and `vars` of a kind or a place. Returns true if any of them has an entry.
bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& fitting);
/// Reads `items`, `room`, `prices` and `vars` of a role or of an entry of `[people]`.
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& spec);

// saves.cpp

/// Refuses a save whose tables have the wrong size, or that has a negative count or a word out of range.
void audit(const save::Manifest& manifest, const State& state);
/// Copies accounts, holdings and variables into changed content, matching items and variables by name.
void carry_over(save::CarryOver& carry);

} // namespace populace::goods

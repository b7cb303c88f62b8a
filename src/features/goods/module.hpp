#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"

/// Goods and variables: what people and places hold. See docs/goods.md.
///
/// Uses: no other feature.
namespace populace::goods {

extern const Module module;

// names.cpp

void add_names(const Content& content, Vocabulary& vocabulary);

// read.cpp

void name_goods(load::Reading& reading);
void read_prices(load::Reading& reading);
bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& fitting);
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::Habits& habits);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void carry_over(save::CarryOver& carry);

} // namespace populace::goods

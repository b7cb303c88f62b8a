#pragma once

#include "check/review.hpp"
#include "load/reading.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Deeds: what stages and rules do to goods, variables and needs, each exactly once. See docs/goods.md.
///
/// Uses: goods, senses, society, things.
namespace populace::deeds {

extern const Module module;

// read.cpp

void read_stay_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& context, Stage& stage);

// saves.cpp

/// Each row of the hauls must be in one list: that of a batch, or that of the spare rows.
void audit(const save::Manifest& manifest, const State& state);
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
/// Lists the goods that unfinished work has set aside, so that a load into other content can give them back.
void prepare_save(const Content& content, const Map& map, const State& state, save::DerivedState& derived);
/// The hauls keep their rows, since batches name those.
void carry_over(save::CarryOver& carry);
/// Puts back what stopped work had set aside. What newcomers bring counts as having been there from the start.
void finish_carry(save::CarryOver& carry, Simulation& sim);

// warnings.cpp

void check_items(const check::Review& review);

// work.cpp

void add_systems(Simulation& sim);

} // namespace populace::deeds

// Declares the `Module` of the deeds feature and its hooks, grouped by the file that defines them.

#pragma once

#include "check/review.hpp"
#include "load/reading.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Deeds are what stages and rules do to goods, variables and needs, each exactly once. A batch is one run of a stage's
/// deeds, and a haul is goods that a batch has set aside to hand over as it ends. See docs/goods.md.
///
/// Uses: crime, factions, goods, senses, society, things.
namespace populace::deeds {

extern const Module module;

// read.cpp

/// Reads the deeds of a `do` stage, with `every` and `optional`. A stage that has any deeds is given `work_verb`.
void read_stay_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& context, Stage& stage);

// saves.cpp

/// Refuses a save unless each row of `Goods::hauls` is in exactly one list: a batch's, or that of the spare rows.
void audit(const save::Manifest& manifest, const State& state);
/// Refuses a save in which a batch is open in a stage that has no deeds.
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
/// Lists the goods that unfinished batches have set aside for `uses`, so that a load into other content can give them
/// back.
void prepare_save(const Content& content, const Map& map, const State& state, save::DerivedState& derived);
/// Copies the hauls. Each keeps its row number, since batches refer to hauls by row.
void carry_over(save::CarryOver& carry);
/// Gives back the goods of batches that could not go on in the changed content, and balances the accounts. The goods of
/// people and places that the save lacked count as having been there from the start.
void finish_carry(save::CarryOver& carry, Simulation& sim);

// warnings.cpp

/// Warns of items that deeds need but nobody can get, carry or want.
void check_items(const check::Review& review);

// work.cpp

/// Adds the system that wakes people for repeating batches and closes the batch of an activity that ends.
void add_systems(Simulation& sim);

} // namespace populace::deeds

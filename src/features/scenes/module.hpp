#pragma once

#include "check/review.hpp"
#include "load/reading.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/system.hpp"

/// Scenes: meetings, groups, and the scripts that are played at places. See docs/scenes.md.
///
/// Uses: deeds.
namespace populace::scenes {

extern const Module module;

// audit.cpp

void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
/// Refuses meetings, groups and casts whose members do not say that they are in them.
void audit_scenes(const Content& content, const Map& map, const State& state);

// director.cpp

/// The system that plays the rules of scripts.
std::unique_ptr<System> make_director(Simulation& sim);

// groups.cpp

/// The system that has followers keep up with their leaders.
std::unique_ptr<PersonSystem> make_groups(Simulation& sim);

// presence.cpp

void add_systems(Simulation& sim);

// read.cpp

void name_parts(load::Reading& reading);
void read_scenes(load::Reading& reading);
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& activity);
void finish_reading(load::Reading& reading);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
void carry_links(save::CarryOver& carry, Simulation& sim);

// warnings.cpp

void warn(const check::Review& review);

} // namespace populace::scenes

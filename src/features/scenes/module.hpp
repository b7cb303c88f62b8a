// Declares the scenes module, and the hooks and helpers that its source files share, listed under the file that defines
// each. `Module` says when each hook is called.

#pragma once

#include "check/review.hpp"
#include "load/reading.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/system.hpp"

/// Scenes: meetings, groups, and the scripts that are played at places. See docs/scenes.md.
///
/// Uses: deeds, pursuit, speech.
namespace populace::scenes {

extern const Module module;

// audit.cpp

/// Refuses a save whose meetings, groups or casts do not fit the activities and scripts of the content.
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state);
/// Refuses a state whose meetings, groups, casts or lists of who is present disagree with the people's own rows or with
/// the scripts.
void audit_scenes(const Content& content, const Map& map, const State& state);

// director.cpp

/// Makes the system that runs the rules of scripted scenes.
void add_director(Simulation& sim);

// groups.cpp

/// Makes the system that has followers keep up with their leaders.
void add_groups(Simulation& sim);

// presence.cpp

void add_systems(Simulation& sim);

// read.cpp

/// Collects the names of all scripts' parts, so that expressions can read `place.parts.NAME`.
void name_parts(load::Reading& reading);
void read_scenes(load::Reading& reading);
/// Reads a `pick = "partner"` or `go = "partner"` stage. Returns nothing for any other stage.
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& activity);
/// Reads `[groups]`, and decides whether the world needs this feature's tables.
void finish_reading(load::Reading& reading);

// saves.cpp

void audit(const save::Manifest& manifest, const State& state);
/// Rebuilds the meetings, groups and casts of a save that is being loaded into changed content.
void carry_links(save::CarryOver& carry, Simulation& sim);

// warnings.cpp

/// Warns of scripts that nobody comes to play, and of rules that can never fire.
void warn(const check::Review& review);

} // namespace populace::scenes

// Declares the smart objects module and its hooks, listed under the file that defines each. `Module` says when each
// hook is called.

#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "sim/simulation.hpp"

/// Smart objects: places that draw in those who walk past. See docs/objects.md.
///
/// Uses: no other feature.
namespace populace::objects {

extern const Module module;

// objects.cpp

void add_systems(Simulation& sim);

// read.cpp

void read_objects(load::Reading& reading);
/// Adds every activity that an object offers to `started`, so that people do not choose it by default.
void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& spec, const Archetype& archetype,
                             std::set<ActivityId>& started);
/// Gives the archetype an option for each offer of each object that its people may use.
void add_place_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                       Archetype& archetype);

} // namespace populace::objects

// Declares the `Module` of the posts feature and its hooks, grouped by the file that defines them.

#pragma once

#include "load/archetype_compiler.hpp"
#include "model/module.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

/// Posts are jobs that are manned in shifts, such as a gate or a counter. See docs/schedules.md.
///
/// Uses: schedules.
namespace populace::posts {

extern const Module module;

// read.cpp

/// Reads `[posts]`, and limits the hours of each place that a post `opens`.
void read_posts(load::Reading& reading);
/// Adds the activity of every post, so that nobody chooses it unless their role lists it.
void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& spec, const Archetype& archetype,
                             std::set<ActivityId>& started);
/// Puts the archetype on the staff of each post at its workplaces that lists no `staff`, and gives it an option for
/// each post that it may hold.
void add_place_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                       Archetype& archetype);

// saves.cpp

/// Refuses a save unless the holders of posts are exactly the people who are committed to those posts.
void audit(const save::Manifest& manifest, const State& state);
/// Copies each post's shift into changed content. A post that has changed starts its shift afresh, at the same turn of
/// its rota.
void carry_over(save::CarryOver& carry);
/// Puts someone who was at a post, or on their way to it, back among its holders. Without `kept`, undoes that.
void frame_carried(save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved, bool kept);

// serving.cpp

/// Adds the system that counts who serves at each place, if any place has the key `staffed`.
void add_servers(Simulation& sim);

// staffing.cpp

/// Adds the system that keeps posts manned, if the world has any.
void add_staffing(Simulation& sim);

} // namespace populace::posts

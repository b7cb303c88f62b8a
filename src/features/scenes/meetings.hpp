#pragma once

#include "sim/simulation.hpp"

namespace populace::scenes {

/// An empty row, for a meeting, a cast or a group.
SceneId open_scene(Simulation& sim, PersonId founder);
void remove_member(Scene& scene, PersonId id);
void close_scene(Scenes& scenes, SceneId row);

/// `go = "partner"`: walks up to the first member of the meeting.
extern const Verb approach_verb;

/// For someone who has begun to stay at a social place: adds them to its list of those present, and wakes whoever waits
/// there for a partner like them.
void list_at_place(Simulation& sim, PersonId id);
/// Takes them out of that list again.
void unlist_at_place(Simulation& sim, PersonId id);
/// Takes the person out of their meeting. One who is left alone is taken out too, and woken.
void leave_scene(Simulation& sim, PersonId id);

} // namespace populace::scenes

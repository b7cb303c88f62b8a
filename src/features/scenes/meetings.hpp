// Meetings, and the lists of who is present that they are formed from. A meeting is the people whom a `pick =
// "partner"` stage has brought together, and who then share the stages after it. Each social place, where a script is
// played or people look for each other, lists those who are staying there. This header also hands out `Scene` rows,
// which meetings, casts and groups all use.

#pragma once

#include "sim/simulation.hpp"

namespace populace::scenes {

/// Returns an empty row for a meeting, a cast or a group. Its seed is drawn from the founder's random stream.
SceneId open_scene(Simulation& sim, PersonId founder);
/// Removes the person from the scene's members, and keeps the others in order. The person's own rows are not changed.
void remove_member(Scene& scene, PersonId id);
/// Clears the row and frees it for reuse.
void close_scene(Scenes& scenes, SceneId row);

/// `go = "partner"`: the person walks up to the first member of their meeting.
extern const Verb approach_verb;

/// Adds a person who has begun to stay at a social place to its list of those present. People who are waiting there for
/// a partner, and would accept this one, are woken.
void list_at_place(Simulation& sim, PersonId id);
/// Takes the person out of their place's list of those present.
void unlist_at_place(Simulation& sim, PersonId id);
/// Takes the person out of their meeting. If only one member is left, the meeting ends and that member is woken.
void leave_scene(Simulation& sim, PersonId id);

} // namespace populace::scenes

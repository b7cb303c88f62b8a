// Gives people parts in scripted scenes, and takes them out again. A script is one `[scenes.NAME]` of the world files,
// and its cast is the people who have a part in it at one place. Someone who stays at such a place is given the first
// part that suits them, and keeps it until they walk off or their activity ends.

#pragma once

#include "sim/simulation.hpp"

namespace populace::scenes {

/// Gives a part to `newcomer`, who has begun a stay at a place with a script. If the newcomer is the first in that
/// part, the others present are tried again, since their parts may need it.
void cast_those_at(Simulation& sim, PlaceId place, PersonId newcomer);
/// Takes the person out of their cast, and offers the free part to the others present. `done` means that the person's
/// activity ended as done, in which case fellow actors may leave with them as a group.
void leave_cast(Simulation& sim, PersonId id, bool done);
/// Has the rules of one running script checked no later than `time`. `play` is an index into `Scenes::plays`.
void review_by(Scenes& scenes, std::uint32_t play, PlayTime time);
std::size_t count_in_part(const Scene& scene, const Play& play, std::size_t part);

/// Where an actor stands in order to be with another member or at a prop, and the point that the actor then faces.
struct Mark {
    Point stands;
    Point faces;
};
/// Returns the mark from which the member at position `actor` deals with `term`, which is another member or a prop. A
/// prop is the slots that share an anchor, such as a table. Returns nothing for a word that is no anchor at this place.
std::optional<Mark> mark_for(const View& view, const Scene& scene, std::size_t actor, Term term);

} // namespace populace::scenes

#pragma once

#include "sim/simulation.hpp"

/// Whoever stays at a place with a script is given a part in it, until they leave or their activity ends.
namespace populace::scenes {

/// For someone who has begun a stay there.
void cast_those_at(Simulation& sim, PlaceId place, PersonId newcomer);
void leave_cast(Simulation& sim, PersonId id, bool done);
/// Has its rules looked at by then.
void review_by(Scenes& scenes, std::uint32_t play, PlayTime time);
std::size_t count_in_part(const Scene& scene, const Play& play, std::size_t part);

/// Where an actor goes to be with a member or at a prop, and the point that they then look at.
struct Mark {
    Point stands;
    Point faces;
};
/// Nothing for a word that is no anchor at this place.
std::optional<Mark> mark_for(const View& view, const Scene& scene, std::size_t actor, Term term);

} // namespace populace::scenes

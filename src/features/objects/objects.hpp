#pragma once

#include "sim/simulation.hpp"

/// Objects draw in those who walk past. Who passes what follows from the route, so it needs no body.
namespace populace::objects {

/// Draws one of the object's offers that they can take up at that place, and starts it for them and their followers.
/// False if there is none, or no room for them all.
bool take_offer(Simulation& sim, PersonId id, std::size_t object, PlaceId place);
/// False if the hours, or what can be told without knowing the person, rule out each offer.
bool might_take_offer(const Simulation& sim, ArchetypeId id, std::size_t object, PlaceId place);
/// For someone who has just taken one up where they stand: puts them that far through its longest stay.
void skip_into_offer(Simulation& sim, PersonId id, double share);

} // namespace populace::objects

// Starts the activities that smart objects offer. A smart object is a place, such as a bench, that draws in people who
// walk past. Who passes it follows from their route, so they need no body. The spawner of extras also calls these
// functions, to put extras at an object. `object` is always an index into `Content::objects`.

#pragma once

#include "sim/simulation.hpp"

namespace populace::objects {

/// Draws by weight one of the object's offers that the person can take up at the place, and starts it for the person
/// and for the members of their group who can join in. Returns false if no offer is possible, or if the place has no
/// room for the whole group.
bool take_offer(Simulation& sim, PersonId id, std::size_t object, PlaceId place);
/// Returns false if nobody of the archetype could take up any offer: the place is shut, or each offer is out of hours
/// or has a false `when`. A `when` that depends on the person is taken to be true.
bool might_take_offer(const Simulation& sim, ArchetypeId id, std::size_t object, PlaceId place);
/// Fast-forwards a person who has just taken up an offer at the place where they stand, so that they are `share` (0 to
/// 1) of the way through its longest stay. Earlier stays that have deeds are not skipped.
void skip_into_offer(Simulation& sim, PersonId id, double share);

} // namespace populace::objects

#pragma once

#include "activity/executor.hpp"

/// Objects draw in those who walk past. Who passes what follows from the route, so it needs no body.
namespace populace {

/// Draws one of the object's offers that they can take up at that place, and starts it for them and their followers.
/// False if there is none, or no room for them all.
bool take_offer(Executor& run, PersonId id, std::size_t object, PlaceId place);
/// False if the hours, or what can be told without knowing the person, rule out each offer.
bool might_take_offer(const Executor& run, CohortId id, std::size_t object, PlaceId place);
/// For someone who has just taken one up where they stand: puts them that far through its longest stay.
void skip_into_offer(Executor& run, PersonId id, double share);

std::unique_ptr<Feature> make_objects(Executor& run);

} // namespace populace

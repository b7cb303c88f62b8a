// Bodies within buildings. The simulation sees only a building's door; these functions take a body from there to the
// furniture that its person's stay uses, and back. `IndoorWalking` then moves it, whoever moves it outdoors.

#pragma once

#include "sim/simulation.hpp"

namespace populace::bodies {

/// Returns the metres within which the observer sees into buildings, or 0 if it sees into none. A game that moves the
/// bodies has to ask for this, since it must then let the library move those that are indoors.
float indoor_reach(const State& state, const Observer& observer);
/// Returns the metres to the nearest observer who has the building within their indoor radius plus `margin`, or nothing
/// if none has. The people in such a building have bodies.
std::optional<double> indoor_sighting(const State& state, const Building& building, double margin = 0);

/// Returns the building in which someone stands who is at no place, as after a teleport; or none.
BuildingId building_stood_in(const View& view, PersonId id);
/// Returns the building in which the person, who has no body, is on their way to the door; or none.
BuildingId building_being_left(const View& view, PersonId id);

/// Sets the body up for the stay or the walk that its person has begun, if that takes it into, through or out of a
/// building. Returns false for a body that has nothing to do with one. With `fresh`, it has only just appeared.
bool direct_indoors(Simulation& sim, Body& body, bool fresh);
/// Takes in a body that the game or a load has left within the walls of a building, where it stands. Returns null if
/// it is in none.
Inside* take_in_where_it_is(Simulation& sim, Body& body);
/// Has a body indoors turn to whoever it is talking to or has come for, or back again.
void face_company_indoors(Simulation& sim, Body& body);

/// Sends on their way the bodies indoors who are due to move, as when a queue shuffles up.
void review_indoors(Simulation& sim);
/// Makes the body an outdoor one where it stands, if it is not.
void leave_indoors(Simulation& sim, Body& body);
/// Sets `Sight::claims` from `Sight::insides`.
void rebuild_claims(Sight& sight);

} // namespace populace::bodies

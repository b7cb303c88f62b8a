// Changes where people live: claiming a home, joining a village, and passing a home on.
#pragma once

#include "sim/simulation.hpp"

namespace populace::society {

/// Makes the person a householder of `home`, if it has room. As far as room allows, their spouse moves in too, and so
/// do the children who lived with them and have neither a home nor a spouse of their own.
void claim_home(Simulation& sim, PersonId id, PlaceId home);

/// Moves the person to another village, with their spouse and the children who have yet to grow up. They give up their
/// home.
void join_village(Simulation& sim, PersonId id, PlaceId village);

/// If nobody holds the home any longer, gives it to the eldest of the person's children who lives there.
void pass_on_home(Simulation& sim, PersonId id, PlaceId home);

/// Completes the deeds of someone whose plot has just been added. They learn of it, and then claim it as the order
/// says. Unless it is their own home, the people whom they know in their village hear of it too.
void take_up_plot(Simulation& sim, PersonId id, PlaceId plot, const sites::Order& order);

} // namespace populace::society

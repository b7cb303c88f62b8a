// The game's direct changes to a running world, called from the C API: teleporting someone, setting a need, and storing
// user data. User data is one 64-bit number that the game may keep with a person, a place or a slot of a place.

#pragma once

#include "sim/simulation.hpp"

namespace populace::host {

/// Moves the person, and any body that they have, to the point. They take up their activities again from there.
void teleport(Simulation& sim, PersonId id, const NavPoint& nav_point);
/// Sets the level of the person's need with that index, and wakes them at the next tick.
void set_need(Simulation& sim, PersonId id, std::size_t need, double level);

/// Returns the game's number for a person or a place, or 0 if it has stored none. `slot` is 0 for the holder itself,
/// and otherwise a slot of the place, counted from 1.
std::uint64_t user_data_of(const State& state, Holder holder, std::uint32_t slot);
/// Stores such a number. A `value` of 0 erases the entry.
void set_user_data(State& state, Holder holder, std::uint32_t slot, std::uint64_t value);
/// Erases the holder's number, and those of all its slots.
void forget_user_data(State& state, Holder holder);

} // namespace populace::host

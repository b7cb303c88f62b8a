// Applies the game's answers to requests. The library never calls the game: where the game is in charge of a choice, a
// stage, a walk, a transfer, a death or a body, the library files a request and waits. The C API calls these functions
// when the game responds.

#pragma once

#include "sim/simulation.hpp"

namespace populace::host {

/// Removes the request from the table, and carries out the game's answer. `request` is invalid afterwards.
void answer(Simulation& sim, const Request& request, Outcome outcome);
/// Starts the activity that the game has picked for the person. Returns false, with nothing done, if it is ruled out.
bool answer_choice(Simulation& sim, PersonId id, ActivityId activity);
/// Makes sure that the request does not expire within the next `game_seconds`.
void extend(Simulation& sim, Request& request, double game_seconds);
/// Returns the game time at which the request expires, in nanoseconds.
std::int64_t expiry_of(const State& state, const Request& request);

/// Sets what the game is in charge of, as one bit for each `Owned`. Changing who owns bodies or movement takes back
/// every body.
void set_owned(Simulation& sim, std::uint8_t owned);

} // namespace populace::host

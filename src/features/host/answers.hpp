#pragma once

#include "sim/simulation.hpp"

/// What the game's answers do, and what happens when it gives none.
namespace populace::host {

void answer(Simulation& sim, const Request& request, Outcome outcome);
/// False, with nothing done, if the activity is ruled out.
bool answer_choice(Simulation& sim, PersonId id, ActivityId activity);
/// It will not expire for this long.
void extend(Simulation& sim, Request& request, double game_seconds);
/// In game nanoseconds.
std::int64_t expiry_of(const State& state, const Request& request);

void set_owned(Simulation& sim, std::uint8_t owned);

} // namespace populace::host

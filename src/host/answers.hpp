#pragma once

#include "activity/executor.hpp"

/// What the game's answers do, and what happens when it gives none.
namespace populace {

void answer(Executor& run, const Request& request, Outcome outcome);
/// False, with nothing done, if the activity is ruled out.
bool answer_choice(Executor& run, PersonId id, ActivityId activity);
/// It will not expire for this long.
void extend(Executor& run, Request& request, double game_seconds);
/// In game nanoseconds.
std::int64_t expiry_of(const State& state, const Request& request);

/// For those that no stage's timer ends. Call it at the end of each game tick, and by `next_expiry` at the latest.
void expire_requests(Executor& run);
GameTime next_expiry(const State& state);

void set_owned(Executor& run, std::uint8_t owned);

} // namespace populace

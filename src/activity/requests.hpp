#pragma once

#include "activity/executor.hpp"

/// Putting questions to the game. What its answers do is in `host`.
namespace populace {

/// When a request that is made now expires, unless its stage or walk says otherwise.
GameTime answer_due(const Executor& run);
void ask(Executor& run, Request request);
/// Forgets a request that has been answered. Gives what it was.
Request settle(Executor& run, const Request& request);
/// Likewise, but tells the game that it has been cancelled or has expired.
Request withdraw(Executor& run, const Request& request, EventKind why, Point position = {});

/// The first request that their present stage waits for, or null.
Request* task_of(State& state, PersonId id);
void cancel_tasks(Executor& run, PersonId id);
/// They, and those of their scene who are in the same stay, for whom one request serves. The rest are none.
std::array<PersonId, limits::scene_members> players_of(const Executor& run, PersonId id);
/// For someone in a stay: asks the game to play it out, if it is one of those.
void ask_for_stage(Executor& run, PersonId id);
/// They die at the end of the tick or, if deaths are the game's, when it has had its say.
void doom(Executor& run, PersonId id, std::string_view cause);

} // namespace populace

// Puts questions (requests) to the game, such as which activity a person should do, and closes them again. The kernel
// and the features call these functions, and `features/host` applies the game's answers. A task is a request that the
// person's present stage waits for. A stay is a stage that the person spends in one place.

#pragma once

#include "sim/system.hpp"

#include <functional>

namespace populace::inline sim {

/// Returns the time at which a request that is made at this moment expires, unless its stage or walk sets another.
GameTime answer_due(const Simulation& sim);
/// Gives the request an id, stores it, and tells the game unless it is `quiet`.
void ask(Simulation& sim, Request request);
/// Removes a request that has been answered, and returns a copy of it.
Request settle(Simulation& sim, const Request& request);
/// Removes a request as `settle` does, and raises the event `why` to tell the game that it is cancelled or has expired.
Request withdraw(Simulation& sim, const Request& request, EventKind why, Point position = {});

/// Returns the first request that the person's present stage waits for, or null.
Request* task_of(State& state, PersonId id);
/// Withdraws every request that the person's present stage waits for.
void cancel_tasks(Simulation& sim, PersonId id);
/// Returns the person and whoever shares their stay. One request serves them all.
Sharers players_of(const Simulation& sim, PersonId id);
/// Asks the game to play out the person's stay, if the stage's `host` says so and no sharer has asked already.
void ask_for_stage(Simulation& sim, PersonId id);
/// Has the person die at the end of the tick or, if the game owns deaths, once it has answered or run out of time.
void doom(Simulation& sim, PersonId id, std::string_view cause);

/// Withdraws each request for which `doomed` returns true, and tells the game.
void cancel_requests(Simulation& sim, const std::function<bool(const Request&)>& should_cancel);

} // namespace populace::inline sim

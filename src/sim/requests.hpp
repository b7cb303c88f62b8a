#pragma once

#include "sim/system.hpp"

#include <functional>

/// Putting questions to the game. What its answers do is in `host`.
namespace populace::inline sim {

/// When a request that is made now expires, unless its stage or walk says otherwise.
GameTime answer_due(const Simulation& sim);
void ask(Simulation& sim, Request request);
/// Forgets a request that has been answered. Gives what it was.
Request settle(Simulation& sim, const Request& request);
/// Likewise, but tells the game that it has been cancelled or has expired.
Request withdraw(Simulation& sim, const Request& request, EventKind why, Point position = {});

/// The first request that their present stage waits for, or null.
Request* task_of(State& state, PersonId id);
void cancel_tasks(Simulation& sim, PersonId id);
/// The person and whoever shares their stay. One request serves them all.
Sharers players_of(const Simulation& sim, PersonId id);
/// For someone in a stay: asks the game to play it out, if it is one of those.
void ask_for_stage(Simulation& sim, PersonId id);
/// They die at the end of the tick or, if deaths are the game's, when it has had its say.
void doom(Simulation& sim, PersonId id, std::string_view cause);

/// Withdraws each request for which `doomed` holds, and tells the game.
void cancel_requests(Simulation& sim, const std::function<bool(const Request&)>& doomed);

} // namespace populace::inline sim

#pragma once

#include "activity/executor.hpp"

namespace populace {

inline Batch& batch_of(State& state, PersonId id) { return state.annex(id).batches[state.people[id].depth]; }

/// Carries out a transfer that the game has allowed. Tells if any goods moved, or were set aside for a stay.
bool allow_transfer(Executor& run, const Request& request);

/// Adds the rules of a `do` with deeds.
void add_work(Verbs& verbs);
/// Adds the rules of `contest`.
void add_contests(Verbs& verbs);
/// Wakes people as their batches land, and undoes the batch of an activity that is given up.
std::unique_ptr<Feature> make_batches(Executor& run);

} // namespace populace

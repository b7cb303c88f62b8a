#pragma once

#include "activity/executor.hpp"
#include "generate/population.hpp"

/// What ends a life, or changes it from outside.
namespace populace {

/// For someone who is alive. `cause` is among `Census::causes`.
void kill(Executor& run, PersonId id, std::uint32_t cause);
/// For someone who is dead.
void revive(Executor& run, PersonId id);
/// The rosters are the caller's to bring up to date, here and in `change_person`.
void remove_person(Executor& run, PersonId id);
void change_person(Executor& run, PersonId id, const Newcomer& change);
void teleport(Executor& run, PersonId id, const Spot& spot);
void set_need(Executor& run, PersonId id, std::size_t need, double level);

/// The game's own number for a holder or a slot, from 1. Setting 0 forgets it.
std::uint64_t keepsake_of(const State& state, Holder holder, std::uint32_t slot);
void set_keepsake(State& state, Holder holder, std::uint32_t slot, std::uint64_t value);
void forget_keepsakes(State& state, Holder holder);

} // namespace populace

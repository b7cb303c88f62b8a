#pragma once

#include "sim/simulation.hpp"

/// What ends a life, or changes it from outside.
namespace populace::host {

void teleport(Simulation& sim, PersonId id, const NavPoint& nav_point);
void set_need(Simulation& sim, PersonId id, std::size_t need, double level);

/// The game's own number for a holder or a slot, from 1. Setting 0 forgets it.
std::uint64_t user_data_of(const State& state, Holder holder, std::uint32_t slot);
void set_user_data(State& state, Holder holder, std::uint32_t slot, std::uint64_t value);
void forget_user_data(State& state, Holder holder);

} // namespace populace::host

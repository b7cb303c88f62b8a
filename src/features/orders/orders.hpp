// Gives, releases and fails orders, which are the game's commands to people. An order outranks everything in the
// person's own life, and the activities that it displaces are suspended until it ends. The C API calls the first two
// functions.

#pragma once

#include "model/failure.hpp"
#include "sim/simulation.hpp"

#include <functional>

namespace populace::orders {

/// Adds the order and returns its id. It takes effect from the next game tick.
std::uint32_t give_order(Simulation& sim, Order order);
/// Ends the order as aborted. Returns false if no order has that id.
bool release_order(Simulation& sim, std::uint32_t id);

/// Ends as failed each order for which `doomed` returns true.
void fail_orders(Simulation& sim, const std::function<bool(const Order&)>& doomed);
/// Ends the person's present stage or walk as failed. If they were walking to an order's place, that order fails too. A
/// `follow` order tries again instead.
void fail_stage(Simulation& sim, PersonId id, FailureCause cause);

} // namespace populace::orders

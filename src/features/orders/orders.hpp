#pragma once

#include "sim/simulation.hpp"

#include <functional>

/// The game's commands. They outrank everything in a person's own life, which waits on a shelf meanwhile.
namespace populace::orders {

/// Gives its id. It takes effect from the next game tick.
std::uint32_t give_order(Simulation& sim, Order order);
/// False if there is no such order.
bool release_order(Simulation& sim, std::uint32_t id);

/// Ends as failed each order for which `doomed` holds.
void fail_orders(Simulation& sim, const std::function<bool(const Order&)>& doomed);
/// Ends their present stage or walk as failed, and with it an order that they were walking for.
void fail_stage(Simulation& sim, PersonId id);

} // namespace populace::orders

#pragma once

#include "activity/executor.hpp"

#include <functional>

/// The game's commands. They outrank everything in a person's own life, which waits on a shelf meanwhile.
namespace populace {

/// Gives its id. It takes effect from the next game tick.
std::uint32_t give_order(Executor& run, Order order);
/// False if there is no such order.
bool release_order(Executor& run, std::uint32_t id);

/// Ends as failed each order for which `doomed` holds.
void fail_orders(Executor& run, const std::function<bool(const Order&)>& doomed);
/// Ends their present stage or walk as failed, and with it an order that they were walking for.
void fail_stage(Executor& run, PersonId id);
/// Aborts their stack and all that waits on their shelf. Their orders stand.
void abort_everything(Executor& run, PersonId id);
/// It does nothing until there is an order, so it may be added then.
std::unique_ptr<Feature> make_orders(Executor& run);

} // namespace populace

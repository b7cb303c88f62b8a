#pragma once

#include "activity/executor.hpp"
#include "generate/population.hpp"

/// Extras are people with no lasting life. They fill the tiles round each observer, and go when nobody is near.
namespace populace {

/// The world must have a lookout.
std::unique_ptr<Feature> make_spawner(Executor& run);
/// Whether it is in one of the tiles that are kept filled.
bool is_on_a_grid(const Executor& run, Point point);
/// Brings one in from out of view, with a way to the spot. None if the cap is reached or there is nowhere to come from.
PersonId call_extra(Executor& run, std::size_t kind, const Spot& near);
/// Gives an extra a lasting life and a name. Gives the change that is still to be made to them, with a home in it.
Newcomer keep_extra(Executor& run, PersonId id, Newcomer change);

} // namespace populace

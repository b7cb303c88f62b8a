// Declares the changes to goods and variables that need no `Deal`: those that the game makes through the API, the loss
// of a removed holder's goods, and the setting of a variable. A holder is a person or a place.

#pragma once

#include "sim/simulation.hpp"

namespace populace::save {
class CarryOver;
} // namespace populace::save

namespace populace::goods {

/// Creates items in the holder or, if `change` is negative, destroys them, as far as its room or its stock allows.
/// Returns the change that was made.
Count change_items(Simulation& sim, Holder holder, std::size_t item, Count change);

/// Destroys all the goods of a person or a place that is being removed, and counts them as lost.
void lose_everything(Simulation& sim, Holder holder);

/// Sets a variable of the holder, or of the world, and raises an event if the value changes. `by` is the person who
/// sets it, and may be none.
void set_var(Simulation& sim, std::size_t var, Holder holder, double value, PersonId by = {});

/// While a save is carried into changed content, counts goods as lost because their holder has gone, and notes the
/// repair. `item` is a row of the present content.
void lose_goods(save::CarryOver& carry, std::size_t item, Count count);

} // namespace populace::goods

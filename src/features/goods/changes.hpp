#pragma once

#include "sim/simulation.hpp"

namespace populace::save {
class CarryOver;
} // namespace populace::save

/// Changes to goods and variables that are not part of any deeds.
namespace populace::goods {

/// For the game: makes or destroys as many as the holder has room for, or has. Gives the change.
Count change_items(Simulation& sim, Holder holder, std::size_t item, Count change);

/// For someone or somewhere that is going: all that they hold counts as lost.
void lose_everything(Simulation& sim, Holder holder);

/// Sets a variable of the holder, or of the world, and announces a change. `by` may be nobody.
void set_var(Simulation& sim, std::size_t var, Holder holder, double value, PersonId by = {});

/// While a save is fitted to other content: counts goods of the present content as lost, as their holder has gone.
void lose_goods(save::CarryOver& carry, std::size_t item, Count count);

} // namespace populace::goods

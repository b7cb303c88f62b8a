#pragma once

#include "sim/simulation.hpp"

/// Extras are people with no lasting life. They fill the tiles round each observer, and go when nobody is near.
namespace populace::extras {

/// Whether it is in one of the tiles that are kept filled.
bool is_on_a_grid(const Simulation& sim, Point point);
/// Brings one in from out of view, with a way to the spot. None if the cap is reached or there is nowhere to come from.
PersonId call_extra(Simulation& sim, std::size_t kind, const NavPoint& near);

} // namespace populace::extras

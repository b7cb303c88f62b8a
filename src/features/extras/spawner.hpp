// Brings in an extra on demand, for the C API and for stimuli. Extras are ambient NPCs with no lasting life. They fill
// the grid of nine tiles round each observer, and are removed when they are outside every grid.

#pragma once

#include "sim/simulation.hpp"

namespace populace::extras {

/// Whether the point is in one of the tiles that are kept filled round some observer.
bool is_on_a_grid(const Simulation& sim, Point point);
/// Spawns an extra of that kind out of view, at a point from which they can walk to `near`. Returns none if a cap has
/// been reached, or if no such point is found.
PersonId call_extra(Simulation& sim, std::size_t kind, const NavPoint& near);

} // namespace populace::extras

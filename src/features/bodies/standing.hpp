// What a body does while its person stays somewhere without a seat: which way it faces, and when it strolls to another
// spot. Only the body moves. To the simulation the person is where they arrived, so unseen life pays nothing for this.

#pragma once

#include "sim/simulation.hpp"

namespace populace::bodies {

/// Returns the direction from the point to what the person's stay or place has them face, or zero if neither does.
Vector look_from(const View& view, PersonId id, Point point);
/// Ends any stroll of a body whose stay has just begun or changed, and counts the time to the next from now.
void reset_stroll(const View& view, Body& body);
/// Sends each body that is due to move during its stay to another spot.
void start_strolls(Simulation& sim);

} // namespace populace::bodies

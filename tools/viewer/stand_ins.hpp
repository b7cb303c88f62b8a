// Shows the people whom a replay leaves without a body.
#pragma once

#include "viewer/painting.hpp"

namespace populace::viewer {

/// Adds a made-up body for each person in view who is in the open and has none. A replay gives bodies only where the
/// camera was at the time, and moving its observer would change the run.
void add_stand_ins(const Easel& easel, std::vector<populace_body>& bodies);

} // namespace populace::viewer

// Collision for the player's character in buildings that have plans.
#pragma once

#include "viewer/chart.hpp"

namespace populace::viewer {

/// As `Chart::step`, but the player also goes in at front doors, keeps clear of walls and furniture, and climbs stairs.
std::optional<populace_point> step_anywhere(const tools::Simulation& simulation, const Chart& chart,
                                            populace_point from, Vec by, bool swims);

} // namespace populace::viewer

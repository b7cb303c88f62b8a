// Turns a Tiled map's objects into people and the patrols that they walk.
#pragma once

#include "import/tiled/ground.hpp"
#include "import/tiled/plan.hpp"

namespace populace::tools::tiled {

/// The most points of a patrol. With a halt at each end, they fill an activity's stages.
constexpr std::size_t most_waypoints = 30;

/// Adds the people, a guard for each patrol that nobody else walks, and a place for each start and waypoint. Throws
/// Failure if there are too many.
void add_people(const std::vector<Thing>& things, const Names& names, const Ground& ground, Plan& plan);

} // namespace populace::tools::tiled

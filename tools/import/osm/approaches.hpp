// Finds how a point is reached from the walkways. The library walks straight to the nearest lane that no solid hides.
// Where that would go wrong or far round, the point gets a path of its own.
#pragma once

#include "import/osm/streets.hpp"

namespace populace::tools::osm {

struct Approach {
    Network::Hit hit; ///< Where it meets the walkways.
    double cost = 0;  ///< Its metres, with some more for each fence that it has to open.
    Line path{};      ///< From the point on, if it needs a lane.
};

/// Returns the nearest point of a walkway that has frontage, whatever lies between.
std::optional<Network::Hit> nearest_frontage(const Streets& streets, Point point);
/// Returns the best straight way, which leads through no building or water and over no road.
std::optional<Approach> straight_approach(const Streets& streets, Point point);
/// As `straight_approach`, but it may lead round the corners of buildings and through their passages.
std::optional<Approach> winding_approach(const Streets& streets, Point point);
/// As `straight_approach`, but it goes round by a gate rather than through the fence that has one.
std::optional<Approach> shortest_approach(const Streets& streets, Point point);
/// Returns where the library would walk to from the point, unless that is over a road.
std::optional<Network::Hit> lane_in_sight(const Streets& streets, Point point);
/// Lays the approach's path, if it has one.
void lay_approach(Streets& streets, const Approach& approach);
/// Returns whether the point is `margin` metres clear of buildings, water and carriageways.
bool is_open_ground(const Streets& streets, Point point, double margin);

} // namespace populace::tools::osm

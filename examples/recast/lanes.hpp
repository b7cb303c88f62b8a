// Makes the distances that people choose by, and the walks that nobody sees, agree with the navmesh.
#pragma once

#include "navmesh.hpp"

/// Replaces the lanes of the village's files with paths of the navmesh between neighbouring places.
void lay_lanes(populace::World& world, const Navmesh& navmesh);

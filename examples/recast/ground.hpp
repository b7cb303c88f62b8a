// Hands the level's navmesh over to the library.
#pragma once

#include "navmesh.hpp"

/// Call it when a new game starts. A save has the ground in it.
void hand_over(populace::World& world, const dtNavMesh& mesh);

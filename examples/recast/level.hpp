// The game's level, which in a real game comes from its editor.
#pragma once

#include <populace/populace.hpp>
#include <vector>

struct Level {
    /// Three corners to a triangle, anticlockwise from above. Those of `solids` cannot be walked on.
    std::vector<populace_point> floors;
    std::vector<populace_point> solids;
    /// Pairs of points that a ladder joins.
    std::vector<populace_point> ladders;
};

/// The ground, a building behind the door of each indoor place, and the tavern, which has an inside and a cellar.
Level build_level(populace::World& world);

/// The index of the world's area that a point of the level is in.
int32_t area_at(const populace::World& world, populace_point point);

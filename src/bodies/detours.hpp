#pragma once

#include "state/body_tables.hpp"

namespace populace {

constexpr std::size_t largest_clump = 32;

/// Avoidance takes one disc at a time, and so stalls in the notch between two. This gives the direction that passes a
/// whole clump of standing obstacles on its nearer side, or `ahead` if none is in the way. `clump` is working room.
Vector way_round(std::span<const Obstacle> obstacles, const Body& body, Vector ahead, const Grid* walls,
                 std::vector<const Obstacle*>& clump);

} // namespace populace

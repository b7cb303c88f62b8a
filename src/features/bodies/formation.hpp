#pragma once

#include "features/bodies/data.hpp"
#include "map/ground.hpp"

namespace populace::bodies {

/// The velocity that keeps a follower in their place beside a leader who is walking, or nothing if they had better
/// find their own way. `widest` is the most that they keep to the side.
std::optional<Vector> wish_beside(const Body& follower, const Body& leader, const PathCorridor& corridor, float widest,
                                  const Grid* walls);

} // namespace populace::bodies

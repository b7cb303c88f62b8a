// Steering for people who walk in a group. `Walking` asks here for each follower's desired velocity before each step,
// so a follower needs no path of their own while they are near their leader.

#pragma once

#include "features/bodies/data.hpp"
#include "nav/walls.hpp"

namespace populace::bodies {

/// Returns the velocity that keeps a follower in formation with a walking leader, or nothing if the follower should
/// find their own path. `corridor` is the leader's. `widest` is the largest sideways offset, in metres.
std::optional<Vector> wish_beside(const Body& follower, const Body& leader, const PathCorridor& corridor, float widest,
                                  nav::Walls walls);

/// Returns how far a follower in formation must rise to be on the lane that their leader walks, which may be a ramp.
/// Off a lane it is 0, since a surface gives bodies their height.
float rise_beside(const Body& follower, const Body& leader, const PathCorridor& corridor);

} // namespace populace::bodies

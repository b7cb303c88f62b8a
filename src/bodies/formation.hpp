#pragma once

#include "state/body_tables.hpp"

namespace populace {

/// The velocity that keeps a follower in their place beside a leader who is walking, or nothing if they had better
/// find their own way. `widest` is the most that they keep to the side.
std::optional<Vector> wish_beside(const Body& follower, const Body& leader, const Course& course, float widest,
                                  const Grid* walls);

} // namespace populace

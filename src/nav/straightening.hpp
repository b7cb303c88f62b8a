// Pulls taut the parts of a walk that cross cells or polygons, and adds them to its route.

#pragma once

#include "nav/route.hpp"

namespace populace::nav {

/// A portal that a walk passes, narrowed to where the walker's middle can be.
struct Passage {
    Point left;
    Point right;
    PolygonId from; ///< The polygon that the walk leaves here.
    std::uint32_t door = no_door;
    bool left_holds = true; ///< False if nothing keeps a walk from passing beyond `left`.
    bool right_holds = true;
};

/// Returns the ends of the part of the portal that is at least `berth` from the walls at its ends, if any is.
inline std::optional<std::array<Point, 2>> narrowed(const Portal& portal, float berth) {
    if (berth <= 0) {
        return std::array{portal.left, portal.right};
    }
    const float share = berth / norm(portal.right - portal.left);
    const float first = portal.left_at_wall ? share : 0;
    const float last = portal.right_at_wall ? 1 - share : 1;
    if (first > last + 1e-3F) {
        return std::nullopt;
    }
    return std::array{blend(portal.left, portal.right, first), blend(portal.left, portal.right, last)};
}

/// Adds the shortest way from the route's end through the passages. The last passage is the goal, and has no width.
/// Where the way would bend on open ground, the passages are replaced by those of a straight line.
void add_funnel(const Ground& ground, Array<Passage>& passages, RouteBuilder& route);

/// Adds the way from the route's end through the bends, without each bend that `is_clear(from, to)` makes needless.
void add_pulled(std::span<const Point> bends, const auto& is_clear, RouteBuilder& route) {
    for (std::size_t i = 0; i < bends.size(); ++i) {
        if (i + 1 == bends.size() || !is_clear(route.end(), bends[i + 1])) {
            route.add({bends[i], 0, 0, outdoors, Way::cells}, length_between(route.end(), bends[i]));
        }
    }
}

} // namespace populace::nav

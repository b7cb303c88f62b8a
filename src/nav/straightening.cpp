// The funnel algorithm. From its last corner, a walk can see through the passages ahead within a wedge that only ever
// narrows. When one side of the wedge would cross the other, the walk has a corner there.

#include "nav/straightening.hpp"

namespace populace::nav {
namespace {

/// A corner of the walk, and the passage that it lies on.
struct Apex {
    Point point;
    std::size_t passage = 0;
};

/// Returns the next corner of a walk that goes on from `from` through the passages from `first` on.
Apex next_apex(std::span<const Passage> passages, Point from, std::size_t first) {
    // A passage that the walk is on already does not narrow the wedge.
    while (first + 1 < passages.size() && is_within(from, passages[first].left, passages[first].right, 1e-3F)) {
        ++first;
    }
    Apex left{passages[first].left, first};
    Apex right{passages[first].right, first};
    for (std::size_t i = first + 1; i < passages.size(); ++i) {
        if (leftness(from, right.point, passages[i].right) >= 0) {
            if (leftness(from, left.point, passages[i].right) > 0) {
                return left;
            }
            right = {passages[i].right, i};
        }
        if (leftness(from, left.point, passages[i].left) <= 0) {
            if (leftness(from, right.point, passages[i].left) < 0) {
                return right;
            }
            left = {passages[i].left, i};
        }
    }
    return {passages.back().left, passages.size() - 1};
}

/// Returns where the line between the points crosses the passage.
Point crossing_of(const Passage& passage, Point from, Point to) {
    const double left = leftness(from, to, passage.left);
    const double width = left - leftness(from, to, passage.right);
    const bool is_along = std::abs(width) < 1e-9 || is_within(from, passage.left, passage.right, 1e-3F);
    return blend(passage.left, passage.right,
                 is_along ? share_along(from, passage.left, passage.right) : std::clamp(left / width, 0.0, 1.0));
}

} // namespace

void add_funnel(const Ground& ground, std::span<const Passage> passages, RouteBuilder& route) {
    Point corner = route.end();
    Point reached = corner;
    double walked = 0;
    Length added = 0;
    for (std::size_t next = 0; next < passages.size();) {
        const Apex apex = next_apex(passages, corner, next);
        for (; next <= apex.passage; ++next) {
            const Passage& passage = passages[next];
            const Polygon& polygon = ground.mesh[passage.from];
            const Polygon& ahead = ground.mesh[passages[std::min(next + 1, passages.size() - 1)].from];
            const Point point = next == apex.passage ? apex.point : crossing_of(passage, corner, apex.point);
            walked += distance(std::exchange(reached, point), point) * polygon.cost * 100;
            const Length before =
                std::exchange(added, static_cast<Length>(std::min<double>(walked + 0.5, unreachable)));
            const bool is_corner =
                next == apex.passage || ahead.area != polygon.area || ahead.terrain != polygon.terrain;
            route.add({point, 0, passage.from.index, polygon.area, Way::polygon, is_corner}, added - before);
            if (passage.door != no_door) {
                const bool inward = ground.map->doors[passage.door].areas[1] == ahead.area;
                route.add({point, 0, passage.door, ahead.area, inward ? Way::door : Way::door_back}, 0);
            }
        }
        corner = apex.point;
    }
}

} // namespace populace::nav

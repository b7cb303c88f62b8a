// The funnel algorithm. From its last corner, a walk can see through the passages ahead within a wedge that only ever
// narrows. When one side of the wedge would cross the other, the walk has a corner there.

#include "nav/straightening.hpp"

namespace populace::nav {
namespace {

/// A corner of the walk, and the passage that it lies on.
struct Apex {
    Point point;
    std::size_t passage = 0;
    bool holds = true;
};

bool is_on(const Passage& passage, Point point) {
    constexpr float metres = 1e-3F;
    const Vector line = passage.right - passage.left;
    return std::abs(dot(point - passage.left, right_of(line))) <= metres * (std::abs(line.x) + std::abs(line.y)) &&
           is_within(point, passage.left, passage.right, metres);
}

/// Returns the next corner of a walk that goes on from `from` through the passages from `first` on.
Apex next_apex(std::span<const Passage> passages, Point from, std::size_t first) {
    // A passage that the walk is on already does not narrow the wedge.
    while (first + 1 < passages.size() && is_on(passages[first], from)) {
        ++first;
    }
    Apex left{passages[first].left, first, passages[first].left_holds};
    Apex right{passages[first].right, first, passages[first].right_holds};
    for (std::size_t i = first + 1; i < passages.size(); ++i) {
        if (leftness(from, right.point, passages[i].right) >= 0) {
            if (leftness(from, left.point, passages[i].right) > 0) {
                return left;
            }
            right = {passages[i].right, i, passages[i].right_holds};
        }
        if (leftness(from, left.point, passages[i].left) <= 0) {
            if (leftness(from, right.point, passages[i].left) < 0) {
                return right;
            }
            left = {passages[i].left, i, passages[i].left_holds};
        }
    }
    return {passages.back().left, passages.size() - 1};
}

/// Returns where the line between the points crosses the passage.
Point crossing_of(const Passage& passage, Point from, Point to) {
    const double left = leftness(from, to, passage.left);
    const double width = left - leftness(from, to, passage.right);
    const bool is_along = std::abs(width) < 1e-9 || is_on(passage, from);
    return blend(passage.left, passage.right,
                 is_along ? share_along(from, passage.left, passage.right) : std::clamp(left / width, 0.0, 1.0));
}

/// Replaces the passages from `first` on by those of the straight line from `from` to the corner after `apex`, if that
/// passes no wall or door and keeps to one terrain. Returns whether it has.
bool cut_corner(const Mesh& mesh, Array<Passage>& passages, Point from, std::size_t first, const Apex& apex) {
    const Apex after = next_apex(passages, apex.point, apex.passage + 1);
    const std::size_t count = passages.size();
    const Polygon& start = mesh[passages[first].from];
    PolygonId reached = passages[first].from;
    const auto may_cross = [&](const Portal& portal) {
        const Polygon& next = mesh[portal.to];
        const bool is_open = next.walkable && portal.door == no_door && next.terrain == start.terrain &&
                             next.clearance >= start.clearance;
        if (is_open) {
            passages.push_back({portal.left, portal.right, std::exchange(reached, portal.to), no_door,
                                portal.left_at_wall, portal.right_at_wall});
        }
        return is_open;
    };
    const bool is_clear = mesh.is_clear(reached, from, after.point, std::cref(may_cross));
    const auto at = [&passages](std::size_t row) { return passages.begin() + static_cast<std::ptrdiff_t>(row); };
    const auto rejoins = std::ranges::find(at(apex.passage + 1), at(count), reached, &Passage::from);
    const auto is_quicker = [&](const Passage& each) { return mesh[each.from].cost < start.cost; };
    if (!is_clear || rejoins == at(count) || std::any_of(at(first), rejoins, is_quicker)) {
        passages.resize(count);
        return false;
    }
    std::rotate(rejoins, at(count), passages.end());
    passages.erase(at(first), rejoins);
    return true;
}

} // namespace

void add_funnel(const Ground& ground, Array<Passage>& passages, RouteBuilder& route) {
    Point corner = route.end();
    Point reached = corner;
    double walked = 0;
    Length added = 0;
    for (std::size_t next = 0; next < passages.size();) {
        Apex apex = next_apex(passages, corner, next);
        for (int cuts = 0; cuts < 4 && !apex.holds && apex.passage + 1 < passages.size() &&
                           cut_corner(ground.mesh, passages, corner, next, apex);
             ++cuts) {
            apex = next_apex(passages, corner, next);
        }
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

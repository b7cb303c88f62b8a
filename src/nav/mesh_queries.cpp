// The questions that the `Mesh` answers: how high the ground is, where the nearest walkable point is, how far a step
// gets, and whether anything lies in a line of sight. Where two polygons would do equally well, the lesser key wins.

#include "nav/mesh.hpp"

namespace populace::nav {
namespace {

/// Metres by which a polygon of another area than the wanted one counts as further off.
constexpr double other_area = 0.1;

/// Returns the measure of `Mesh::Spot::away`. A point is more likely to be at the height of a seat or a chest above its
/// floor than sunk into it.
double away_from(Point point, Point ground) {
    const double rise = double{point.z} - ground.z;
    const double height = rise > 0 ? rise / 2 : rise * 1.5;
    const Vector off = point - ground;
    return std::sqrt(dot(off, off) + (height * height));
}

/// Returns whether the segment passes through the triangle, other than within a centimetre or so of its own ends.
bool pierces(Point from, Point to, const Triangle& triangle) {
    using Triple = std::array<double, 3>;
    const auto between = [](Point a, Point b) {
        return Triple{double{b.x} - a.x, double{b.y} - a.y, double{b.z} - a.z};
    };
    const auto volume = [](const Triple& a, const Triple& b, const Triple& c) {
        return (a[0] * ((b[1] * c[2]) - (b[2] * c[1]))) + (a[1] * ((b[2] * c[0]) - (b[0] * c[2]))) +
               (a[2] * ((b[0] * c[1]) - (b[1] * c[0])));
    };
    // Cramer's rule gives where the line meets the triangle's plane.
    const Triple back = between(to, from);
    const Triple first = between(triangle[0], triangle[1]);
    const Triple second = between(triangle[0], triangle[2]);
    const Triple start = between(triangle[0], from);
    const double whole = volume(back, first, second);
    if (std::abs(whole) < 1e-12) {
        return false;
    }
    const double share = volume(start, first, second) / whole;
    const double u = volume(back, start, second) / whole;
    const double v = volume(back, first, start) / whole;
    constexpr double seam = 1e-6;
    return share > 1e-4 && share < 1 - 1e-4 && u >= -seam && v >= -seam && u + v <= 1 + seam;
}

/// Returns the mean height of the triangle's corners with those weights.
float height_in(const Triangle& triangle, const std::array<double, 3>& weights) {
    const auto& [a, b, c] = triangle;
    return static_cast<float>(a.z + (((weights[1] * (double{b.z} - a.z)) + (weights[2] * (double{c.z} - a.z))) /
                                     (weights[0] + weights[1] + weights[2])));
}

/// Offers `accepts` the portals of that side that are within `reach` of the point, the nearest first, and returns the
/// one that it takes, if any.
const Portal* nearest_portal(const Polygon& polygon, std::size_t side, Point point, float reach, const auto& accepts) {
    using Offer = std::pair<float, const Portal*>;
    for (Offer refused{-1, nullptr};;) {
        Offer nearest{reach * reach, nullptr};
        for (const Portal& portal : polygon.portals) {
            if (portal.side == side) {
                const Offer each{squared_gap(point, portal.left, portal.right), &portal};
                nearest = refused < each ? std::min(each, nearest) : nearest;
            }
        }
        if (nearest.second == nullptr || accepts(*nearest.second)) {
            return nearest.second;
        }
        refused = nearest;
    }
}

/// Returns whether a side is so short that rounding has blurred its direction. Its line may cut across the polygon.
bool is_stub(Vector side) { return dot(side, side) < 0.05F * 0.05F; }

} // namespace

float Polygon::height_at(Point point) const {
    // A triangle that holds the point is looked for first in floats, as nearly always there is one.
    for (const Triangle& triangle : heights) {
        const std::array off{triangle[0] - point, triangle[1] - point, triangle[2] - point};
        const std::array parts{dot(off[1], right_of(off[2])), dot(off[2], right_of(off[0])),
                               dot(off[0], right_of(off[1]))};
        const float whole = parts[0] + parts[1] + parts[2];
        if (std::min({parts[0] * whole, parts[1] * whole, parts[2] * whole}) > -1e-5F * whole * whole) {
            return height_in(triangle, {parts[0], parts[1], parts[2]});
        }
    }
    double best = -HUGE_VAL;
    float height = corners.front().z;
    for (const auto& [a, b, c] : heights) {
        const double whole = leftness(a, b, c);
        std::array shares{leftness(b, c, point) / whole, leftness(c, a, point) / whole, leftness(a, b, point) / whole};
        if (const double least = std::ranges::min(shares); least > best) {
            best = least;
            std::ranges::for_each(shares, [](double& share) { share = std::max(share, 0.0); });
            height = height_in({a, b, c}, shares);
        }
    }
    return height;
}

bool Polygon::holds(Point point) const {
    Point previous = corners.back();
    return std::ranges::all_of(
        corners, [&](Point corner) { return leftness(std::exchange(previous, corner), corner, point) >= 0; });
}

Point Polygon::nearest_from_above(Point point) const {
    Point nearest = point;
    float least = HUGE_VALF;
    const auto consider = [&](Point from, Point to) {
        const Point each = blend(from, to, share_along(point, from, to));
        if (const float away = dot(each - point, each - point); away < least) {
            least = away;
            nearest = {each.x, each.y, point.z};
        }
    };
    bool is_beyond_a_stub = false;
    Point previous = corners.back();
    for (const Point corner : corners) {
        if (leftness(previous, corner, point) < 0) {
            consider(previous, corner);
            is_beyond_a_stub = is_beyond_a_stub || is_stub(corner - previous);
        }
        previous = corner;
    }
    for (std::size_t i = 0; is_beyond_a_stub && i < corners.size(); ++i) {
        consider(std::exchange(previous, corners[i]), corners[i]);
    }
    return nearest;
}

PolygonId Mesh::filler_at(Point point, AreaId area) const {
    PolygonId found;
    for (const std::uint32_t row : floor_.near(point)) {
        const Polygon& polygon = polygons_[PolygonId(row)];
        if (polygon.area == area && overlap(polygon.box.bounds, bounds_at(point)) && polygon.holds(point) &&
            (!found || polygon.key < polygons_[found].key)) {
            found = PolygonId(row);
        }
    }
    return found;
}

Mesh::Spot Mesh::nearest(Point point, AreaId area, double reach,
                         const std::function<bool(const Polygon&)>& accepts) const {
    if (const auto [tiles, fillers] = count_in(area); tiles > 0 && fillers > 0 && !accepts) {
        // A tile lies on top of the floor.
        const Spot on_tile = nearest(point, area, reach, [](const Polygon& polygon) { return !polygon.is_filler; });
        if (on_tile.polygon && norm(on_tile.point - point) <= 2 * tolerance_at(point)) {
            return on_tile;
        }
    }
    if (const PolygonId under = reach > 0 ? filler_at(point, area) : PolygonId{};
        under && (!accepts || accepts(polygons_[under]))) {
        return {under, point, 0};
    }
    Spot best{{}, point, reach};
    // The slack keeps rounding in the tree from passing over a polygon that ties.
    double limit = reach + 1e-3;
    const auto consider = [&](std::uint32_t row) {
        const Polygon& polygon = polygons_[PolygonId(row)];
        if (!polygon.walkable ||
            (polygon.is_filler ? polygon.area != area : polygon.box.gap_in_height(point.z) / 2 > limit)) {
            return;
        }
        const Point level = polygon.nearest_from_above(point);
        if (dot(level - point, level - point) > limit * limit) {
            return;
        }
        const Point ground = polygon.at_height(level);
        const double away = away_from(point, ground) + (polygon.area == area ? 0 : other_area);
        const bool wins =
            away < best.away || (away == best.away && best.polygon && polygon.key < polygons_[best.polygon].key);
        if (wins && (!accepts || accepts(polygon))) {
            best = {PolygonId(row), ground, away};
            limit = (away * 1.001) + 1e-3;
        }
    };
    tree_.each_near(point, limit, [&](std::uint32_t tile) { tiles_[tile].tree.each_near(point, limit, consider); });
    return best;
}

Mesh::Spot Mesh::above_or_below(Point point, AreaId area) const {
    Spot best{{}, point, beyond_all};
    each_within(bounds_at(point), [&](PolygonId id) {
        const Polygon& polygon = polygons_[id];
        const Point ground = polygon.nearest_point(point);
        const double away = away_from(point, ground) + (polygon.area == area ? 0 : other_area);
        if (polygon.walkable && !polygon.is_filler && ground - point == Vector{} &&
            (away < best.away || (away == best.away && polygon.key < polygons_[best.polygon].key))) {
            best = {id, ground, away};
        }
    });
    return best;
}

bool Mesh::is_charted(Point point) const {
    bool found = false;
    tree_.each_within(bounds_at(point),
                      [&](std::uint32_t tile) { found = found || overlap(tiles_[tile].streamed, bounds_at(point)); });
    return found;
}

Mesh::Cast Mesh::follow(PolygonId start, Point origin, Vector from, Vector to, const auto& may_cross) const {
    // The line has to end this many metres beyond a side to count as crossing it, so it can run along a wall.
    constexpr float graze = 1e-3F;
    constexpr int most_polygons = 4096;
    Cast cast{start, 0};
    for (int passed = 0; passed < most_polygons; ++passed) {
        const Polygon& polygon = polygons_[cast.polygon];
        std::optional<std::size_t> exit;
        // The line may come in just outside the polygon, and even then it does not leave sooner.
        const auto entered = static_cast<float>(std::exchange(cast.share, 1));
        for (std::size_t side = 0; side < polygon.corners.size(); ++side) {
            const Vector corner = polygon.corners[side] - origin;
            const Vector along =
                polygon.corners[side + 1 < polygon.corners.size() ? side + 1 : 0] - polygon.corners[side];
            const float beyond = dot(to - corner, right_of(along));
            if (beyond <= 0 || beyond * beyond <= graze * graze * dot(along, along)) {
                continue;
            }
            const float within = std::max(-dot(from - corner, right_of(along)), 0.0F);
            // Two sides may lie in one line. The one that the crossing point is on is the exit.
            const float share = std::max(within / (within + beyond), entered);
            const float position = dot(from + (to - from) * share - corner, along);
            if (is_stub(along) && norm(from + (to - from) * share - corner) > 0.1F) {
                continue;
            }
            const double rank = share + (position < 0 || position > dot(along, along) ? 1e-4 : 0);
            if (!exit || rank < cast.share) {
                exit = side;
                cast = {cast.polygon, rank, along};
            }
        }
        if (!exit) {
            return {cast.polygon};
        }
        cast.share = std::min(std::max(cast.share - 1e-4, double{entered}), 1 - 1e-4);
        const Point crossing = origin + (from + (to - from) * static_cast<float>(cast.share));
        const float tolerance = tolerance_at(origin) + (2e-4F * norm(to - from));
        const Portal* leads_on = nearest_portal(polygon, *exit, crossing, tolerance,
                                                [&](const Portal& portal) { return may_cross(portal, cast.share); });
        if (leads_on == nullptr) {
            break;
        }
        cast.polygon = leads_on->to;
    }
    cast.along = unit(cast.along);
    return cast;
}

Mesh::Cast Mesh::cast(PolygonId start, Point origin, Vector from, Vector to) const {
    return follow(start, origin, from, to,
                  [this](const Portal& portal, double /*share*/) { return polygons_[portal.to].walkable; });
}

bool Mesh::is_clear(PolygonId start, Point from, Point to, const std::function<bool(const Portal&)>& may_cross) const {
    return follow(start, from, {}, to - from, [&](const Portal& portal, double /*share*/) {
               return may_cross(portal);
           }).share == 1;
}

Vector Mesh::slide(PolygonId& polygon, Point from, Vector step, float radius) const {
    Vector reached;
    const auto move_by = [&](Vector rest) {
        for (int walls = 0; walls < 3 && rest != Vector{}; ++walls) {
            const Cast hit = cast(polygon, from, reached, reached + rest);
            polygon = hit.polygon;
            reached = reached + rest * static_cast<float>(hit.share);
            rest = hit.along * (dot(rest, hit.along) * static_cast<float>(1 - hit.share));
        }
    };
    move_by(step);
    if (const float berth = radius - polygons_[polygon].clearance; berth > 0.01F) {
        Vector pushed = reached;
        const auto is_near = [&](const Portal& portal) {
            return is_within(from + reached, portal.left, portal.right, berth);
        };
        each_wall_near(polygon, is_near, [&](const Wall& wall) {
            const Vector line = wall.to - wall.from;
            const Vector off = pushed - (wall.from - from);
            const Vector away = off - line * std::clamp(dot(off, line) / dot(line, line), 0.0F, 1.0F);
            if (!wall.is_frontier && norm(away) < berth && dot(off, right_of(line)) < 1e-2F * norm(line)) {
                pushed = pushed + (norm(away) > 1e-2F ? unit(away) : unit(right_of(line)) * -1) * (berth - norm(away));
            }
        });
        // A body that starts too near a wall eases away from it, and does not jump.
        const Vector push = pushed - reached;
        move_by(push * std::min((norm(step) + 0.03F) / std::max(norm(push), 1e-4F), 1.0F));
    }
    return reached;
}

bool Mesh::is_over_surface(const Spot& start, float eye, const Spot& end, float target) const {
    const auto is_above_ground = [&](const Portal& portal, double share) {
        return eye + ((target - eye) * share) > polygons_[portal.to].height_at(blend(start.point, end.point, share));
    };
    const Cast hit = follow(start.polygon, start.point, {}, end.point - start.point, is_above_ground);
    return (1 - hit.share) * norm(end.point - start.point) < 0.1 &&
           std::abs(polygons_[hit.polygon].height_at(end.point) - end.point.z) < 1;
}

bool Mesh::is_occluded(Point from, Point to) const {
    bool found = false;
    const auto may_hold = [&](const Box& box) { return !found && box.meets(from, to); };
    tree_.each(may_hold, [&](std::uint32_t row) {
        const Tile& tile = tiles_[row];
        tile.occluder_tree.each(may_hold, [&](std::uint32_t each) { found = pierces(from, to, tile.occluders[each]); });
    });
    return found;
}

} // namespace populace::nav

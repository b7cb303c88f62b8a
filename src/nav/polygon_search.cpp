// The steps of a `Search` over polygons. Each visit keeps the last corner of the taut walk that reaches it, and the
// wedge that can be seen from there. A walk is therefore measured about as it will be walked, and not by way of the
// portals.

#include "nav/search.hpp"

namespace populace::nav {
namespace {

/// The estimate of what remains counts this many times. That spares a search many ways that are about as long as the
/// best, and adds about a thousandth to the mean walk.
constexpr float haste = 1.03F;

inline float metres_between(Point a, Point b) {
    const Vector level = a - b;
    return std::sqrt(dot(level, level) + ((a.z - b.z) * (a.z - b.z)));
}

/// Returns the point between `a` and `b` that makes the way from `from` to `to` shortest.
inline Point best_between(Point a, Point b, Point from, Point to) {
    const Vector line = b - a;
    const float before = std::abs(dot(from - a, right_of(line)));
    const float after = std::abs(dot(to - a, right_of(line)));
    const float along = (dot(from - a, line) * after) + (dot(to - a, line) * before);
    const float share = std::min(std::max(along / std::max(dot(line, line) * (before + after), 1e-12F), 0.0F), 1.0F);
    return {a.x + (line.x * share), a.y + (line.y * share), a.z + ((b.z - a.z) * share)};
}

/// Returns whether `point` lies to the left of the line from `corner` through `edge`.
inline bool is_left_of(Point corner, Point edge, Point point) {
    return dot(right_of(edge - corner), point - corner) < 0;
}

/// Returns whether a walk across the polygon passes between two walls where they are less than `width` apart.
bool passes_a_neck(const Mesh& mesh, PolygonId polygon, Point from, Point to, float width) {
    std::array<const Wall*, 48> found{};
    std::size_t count = 0;
    mesh.each_wall_beside(polygon, from, to, width, [&](const Wall& wall) {
        if (count < found.size()) {
            found[count++] = &wall;
        }
    });
    const std::span walls = std::span(found).first(count);
    const auto is_neck = [&](Point end, const Wall& wall) {
        const Point across = end + (wall.from - end + (wall.to - wall.from) * share_along(end, wall.from, wall.to));
        // The mouth of a nook is no neck, since the nook's own walls come nearer.
        const auto comes_nearer = [&](const Wall* other) {
            return is_within(blend(end, across, 0.5), other->from, other->to, (norm(across - end) / 2) - 0.01F);
        };
        // The walk may run along a wall, so the neck reaches a little way into both.
        const Vector more = (across - end) * 0.05F;
        return is_within(end, across, across, width - 0.01F) &&
               is_left_of(end, across, from) != is_left_of(end, across, to) &&
               is_left_of(from, to, end + more * -1) != is_left_of(from, to, across + more) &&
               std::ranges::none_of(walls, comes_nearer);
    };
    return count > 1 && std::ranges::any_of(walls, [&](const Wall* own) {
               return std::ranges::any_of(std::array{own->from, own->to}, [&](Point end) {
                   return is_within(end, from, to, 1.05F * width) &&
                          std::ranges::any_of(walls, [&](const Wall* wall) { return is_neck(end, *wall); });
               });
           });
}

/// Narrows the wedge to the part of it that looks through a portal, and returns 0. If the portal lies wholly outside
/// it, the walk turns a corner first, and the metres to that corner are returned.
inline float look_through(Wedge& wedge, Point left, Point right) {
    const bool turns_left = is_left_of(wedge.corner, wedge.left, right);
    if (turns_left || is_left_of(wedge.corner, left, wedge.right)) {
        const Point corner = turns_left ? wedge.left : wedge.right;
        const float metres = metres_between(wedge.corner, corner);
        wedge = {corner, left, right};
        return metres;
    }
    if (!is_left_of(wedge.corner, wedge.left, left)) {
        wedge.left = left;
    }
    if (!is_left_of(wedge.corner, right, wedge.right)) {
        wedge.right = right;
    }
    return 0;
}

inline float metres_to(Wedge wedge, Point point) {
    const float before = look_through(wedge, point, point);
    return before + metres_between(wedge.corner, point);
}

} // namespace

void Search::step_onto(PolygonId id, std::uint32_t parent, Point at, Cost cost) {
    cost = plus(cost, fraction_of(ground_.mesh[id].key));
    const Cost priority = plus(cost, cost_of_metres(haste * metres_between(at, target_)));
    if (Visit& visit = open_.visit_of(Vertex(id)); !visit.closed && priority < visit.priority) {
        visit.at = at;
        visit.wedge = {at, at, at};
        open_.open(visit, parent, afresh, cost, priority);
    }
}

inline bool Search::may_enter(const Polygon& polygon, const Portal& portal) const {
    const Polygon& next = ground_.mesh[portal.to];
    const Walker* walker = rules_.walker;
    return next.walkable &&
           (walker == nullptr ||
            ((portal.door == no_door ||
              !walker->is_barred_by(portal.door, ground_.map->doors[portal.door].areas[1] == next.area)) &&
             (next.terrain == polygon.terrain || !walker->is_barred_from(next.terrain))));
}

inline void Search::cross(std::uint32_t row, const Polygon& polygon, std::uint32_t through) {
    const Portal& portal = polygon.portals[through];
    const Polygon& next = ground_.mesh[portal.to];
    if (!may_enter(polygon, portal)) {
        return;
    }
    Visit& onward = open_.visit_of(Vertex(portal.to));
    const float berth = rules_.radius - polygon.clearance;
    const std::optional<std::array<Point, 2>> ends = onward.closed ? std::nullopt : narrowed(portal, berth);
    if (!ends) {
        return;
    }
    const Visit& visit = open_[row];
    Wedge wedge = visit.wedge;
    const float behind = look_through(wedge, (*ends)[0], (*ends)[1]) * polygon.cost;
    const Point point = best_between((*ends)[0], (*ends)[1], wedge.corner, target_);
    const float ahead = metres_between(wedge.corner, point) * polygon.cost;
    const Cost start = visit.cost + fraction_of(next.key);
    const Cost priority =
        plus(std::min(start, infinite_cost), cost_of_metres(behind + ahead + (haste * metres_between(point, target_))));
    if (priority >= onward.priority ||
        (berth > 0 && passes_a_neck(ground_.mesh, ground_.mesh.id_of(polygon), visit.at, point, 2 * berth)) ||
        (!rules_.blockage.empty() && blocks(rules_.blockage, visit.at, point))) {
        return;
    }
    // The cost of a visit is that of its corner, so a walk has one wherever the ground's cost changes.
    const bool is_alike = next.cost == polygon.cost;
    onward.at = point;
    onward.wedge = is_alike ? wedge : Wedge{point, point, point};
    open_.open(onward, row, through, start + cost_of_metres(is_alike ? behind : behind + ahead), priority);
}

void Search::expand_polygon(std::uint32_t row) {
    const PolygonId id(open_[row].vertex.row());
    const Polygon& polygon = ground_.mesh[id];
    const auto cost_to = [&](Point point) {
        return plus(open_[row].cost, cost_of_metres(metres_to(open_[row].wedge, point) * polygon.cost));
    };
    const float berth = rules_.radius - polygon.clearance;
    if (id == goal_polygon_ && !blocks(rules_.blockage, open_[row].at, target_) &&
        (berth <= 0 || !passes_a_neck(ground_.mesh, id, open_[row].at, target_, 2 * berth))) {
        finish_at(row, cost_to(target_));
    }
    for (const Wall& wall : seeks_frontier_ ? polygon.walls : std::span<const Wall>{}) {
        const Point exit = best_between(wall.from, wall.to, open_[row].wedge.corner, target_);
        if (const Cost whole = plus(cost_to(exit), cost_of_metres(distance(exit, target_)));
            wall.is_frontier && whole < best_) {
            frontier_ = {polygon.nearest_point(exit), id.index, 0, 0, 0, polygon.area, Footing::polygon};
            finish_at(row, whole);
        }
    }
    const Vertex before = open_[open_[row].parent != OpenList::none ? open_[row].parent : row].vertex;
    for (std::uint32_t i = 0; i < polygon.portals.size(); ++i) {
        if (const PolygonId to = polygon.portals[i].to;
            Vertex(to).bits != before.bits &&
            (seeks_frontier_ || !ground_.dead_ends.leads_away(id, to, goal_polygon_))) {
            cross(row, polygon, i);
        }
    }
    for (const NodeId node : polygon.gates) {
        const Node& gate = graph_.nodes()[node];
        if (!blocks(rules_.blockage, open_[row].at, gate.point)) {
            offer_node(node, row, afresh, plus(cost_to(gate.point), fraction_of(gate.key)));
        }
    }
}

void Search::trace_polygons(std::span<const std::uint32_t> rows, Point end, RouteBuilder& route) const {
    Array<Passage>& passages = query_.passages;
    passages.clear();
    PolygonId id(open_[rows.front()].vertex.row());
    route.add_spur(open_[rows.front()].at, ground_.mesh[id].area);
    for (const std::uint32_t row : rows.subspan(1)) {
        const Portal& portal = ground_.mesh[id].portals[open_[row].through];
        const float berth = rules_.radius - ground_.mesh[id].clearance;
        const auto [left, right] = *narrowed(portal, berth);
        const bool is_held = berth > 0 || !rules_.blockage.empty();
        passages.push_back({left, right, std::exchange(id, portal.to), portal.door, is_held || portal.left_at_wall,
                            is_held || portal.right_at_wall});
    }
    const Point foot = id == goal_polygon_ && end == target_ ? end : ground_.mesh[id].nearest_point(end);
    passages.push_back({foot, foot, id});
    add_funnel(ground_, passages, route);
}

} // namespace populace::nav

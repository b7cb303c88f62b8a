// The ways in which `Surface` snaps a point, that is, picks the edge of the lane graph by which a walk to or from the
// point joins the lanes. The nearest edge is the default, but it would sometimes make a person double back, so these
// variants reuse the edge of the goal, the start or an earlier position. A spur is the straight step from a point to
// its edge, and lengths are in centimetres. A walled area is one that has only the grid.

#include "nav/surface.hpp"

namespace populace::nav {

NavPoint Surface::snap_toward(Point point, AreaId area, const NavPoint& goal) const {
    const NavPoint nearest = graph_.attach(point, area);
    if (area != goal.area || !goal.edge || graph_.is_walled(area)) {
        return nearest;
    }
    const Length from_lane = length_between(point, graph_.lane_point(goal));
    const Length to_goal = length_between(point, goal.point);
    constexpr Length slack = 150;
    // The point takes the goal's way onto the lanes if it is about on the goal's spur, or is nearer to the goal than to
    // any lane.
    return from_lane + to_goal <= goal.spur + slack || to_goal < nearest.spur
               ? NavPoint{point, goal.edge, goal.along, from_lane, area}
               : nearest;
}

NavPoint Surface::snap_after_drift(Point point, AreaId area, const NavPoint& before, double slack) const {
    const NavPoint nearest = graph_.attach(point, area);
    const bool on_lanes = before.edge && before.area == area && !graph_.is_walled(area);
    const Length back = on_lanes ? length_between(point, graph_.lane_point(before)) : unreachable;
    const bool keeps_way = metres(nearest.spur) > slack && back < 2 * nearest.spur;
    return keeps_way ? NavPoint{point, before.edge, before.along, back, area} : nearest;
}

NavPoint Surface::snap_goal(Point point, AreaId area, const NavPoint& start) const {
    constexpr float longest_shortcut = 15; // metres
    const NavPoint nearest = graph_.attach(point, area);
    if (graph_.is_walled(area)) {
        return is_blocked(map_->grid, point) ? on_lane(graph_, nearest) : nearest;
    }
    if (start.edge && start.area == area && norm(point - start.point) < longest_shortcut) {
        return {point, start.edge, start.along, length_between(point, graph_.lane_point(start)), area};
    }
    return nearest;
}

std::optional<NavPoint> Surface::snap_as_saved(const NavPoint& saved, AreaId area, const NavPoint& place) const {
    if (place.edge && place.edge == saved.edge && place.along == saved.along && place.area == area &&
        length_between(saved.point, graph_.lane_point(place)) <= saved.spur + 1) {
        return NavPoint{saved.point, place.edge, place.along, saved.spur, area};
    }
    return std::nullopt;
}

bool Surface::is_past_lane_end(const NavPoint& nav_point) const {
    return nav_point.edge && !graph_.is_walled(nav_point.area) &&
           (nav_point.along == 0 || nav_point.along == graph_.edges()[nav_point.edge].length);
}

std::optional<Vector> Surface::direction_from_lane(const NavPoint& nav_point) const {
    if (!nav_point.edge || graph_.is_walled(nav_point.area)) {
        return std::nullopt;
    }
    const Edge& edge = graph_.edges()[nav_point.edge];
    const Vector across = right_of(unit(graph_.nodes()[edge.b].point - graph_.nodes()[edge.a].point));
    return across * (dot(across, nav_point.point - graph_.lane_point(nav_point)) < 0 ? -1.0F : 1.0F);
}

} // namespace populace::nav

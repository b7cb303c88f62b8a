#pragma once

#include "nav/corners.hpp"
#include "nav/walls.hpp"

namespace populace::nav {

/// Answers questions about the ground at one point: where the nearest walkable point is, and whether a wall is there.
/// `Navigator` owns the surface, and answers questions about whole walks. Only the code of this folder knows that the
/// ground is a graph.
///
/// To snap a point is to find its way onto the lanes, which makes it a `NavPoint` that a search can use. An open floor
/// is an area without lanes, which people cross in straight lines.
class Surface {
public:
    /// The map must outlive the surface. Faults in its lanes and doors go to `report`.
    Surface(const Map& map, Report& report) : map_(&map), graph_(map, report) {}

    /// Returns the point together with its way onto the nearest lane. The point itself does not move.
    NavPoint snap(Point point, AreaId area) const { return graph_.attach(point, area); }
    /// As `snap`, but someone who has already left the lanes for `goal` does not go back to them first.
    NavPoint snap_toward(Point point, AreaId area, const NavPoint& goal) const;
    /// As `snap`, for someone who has drifted from `before`. On a green between two lanes they keep the way onto the
    /// lanes that `before` has, unless the other lane is within `slack` metres or is much nearer.
    NavPoint snap_after_drift(Point point, AreaId area, const NavPoint& before, double slack) const;
    /// As `snap`, for the goal of a short walk from `start`, which then cuts straight across instead of going by the
    /// lanes. A point in a wall or in water is moved to the nearest walkable ground.
    NavPoint snap_goal(Point point, AreaId area, const NavPoint& start) const;
    /// For a saved point that lay between `place` and its lane, returns the point with the same way onto the lanes,
    /// which need not be the nearest way. Returns nothing unless the place still has that way.
    std::optional<NavPoint> snap_as_saved(const NavPoint& saved, AreaId area, const NavPoint& place) const;
    /// Returns where the point's way meets its lane. A point on an open floor is returned as it is.
    NavPoint onto_lane(const NavPoint& nav_point) const {
        return nav_point.edge ? on_lane(graph_, nav_point) : nav_point;
    }
    /// Returns a point from which a search can start. That is the point itself, unless it is within a doorway.
    NavPoint out_of_doorway(const NavPoint& nav_point) const {
        return nav_point.edge && graph_.door_of(nav_point.edge) ? snap(nav_point.point, nav_point.area) : nav_point;
    }

    /// Returns whether any walk joins the two points, with every door open.
    bool are_connected(const NavPoint& a, const NavPoint& b) const {
        return graph_.component(a) == graph_.component(b);
    }
    /// Returns the grid whose blocked cells are the area's walls, or null for an area of lanes or an open floor.
    const Grid* walls(AreaId area) const { return graph_.is_walled(area) ? &map_->grid : nullptr; }
    /// Returns whether the point is in a blocked cell of a grid, or past the grid's edge.
    bool is_in_wall(Point point, AreaId area) const { return graph_.is_walled(area) && is_blocked(map_->grid, point); }
    /// Returns whether the point meets its lane at an end or a bend, as all the ground beyond that end does.
    bool is_past_lane_end(const NavPoint& nav_point) const;
    /// Returns the unit vector at right angles from the point's lane toward the point, or nothing on a grid or an open
    /// floor.
    std::optional<Vector> direction_from_lane(const NavPoint& nav_point) const;
    /// Returns whether a point that was read from a save lies on these lanes.
    bool is_valid(const NavPoint& nav_point) const {
        return !nav_point.edge || (nav_point.edge.index < graph_.edges().size() &&
                                   nav_point.along <= graph_.edges()[nav_point.edge].length);
    }

    /// Turns the legs of a walk into corners from its start to its goal: straightened on a grid, and off centre on a
    /// lane. `legs` must not be empty.
    void find_corners(std::span<const Leg> legs, Gait gait, Array<Corner>& corners) const {
        nav::find_corners(*map_, graph_, legs, gait, corners);
    }
    /// Calls `visit(area, from, to)` for each walkable line that reaches into the box, and for some near it.
    /// `scratch` is working room.
    void each_line(const Bounds& box, Array<std::uint32_t>& scratch, const auto& visit) const {
        scratch.clear();
        graph_.finder().gather(box, scratch);
        std::ranges::sort(scratch);
        for (const std::uint32_t row : std::span(scratch.begin(), std::ranges::unique(scratch).begin())) {
            const Edge& edge = graph_.edges()[EdgeId(row)];
            visit(edge.area, graph_.nodes()[edge.a].point, graph_.nodes()[edge.b].point);
        }
    }

private:
    friend class Navigator;

    const Map* map_;
    LaneGraph graph_;
};

} // namespace populace::nav

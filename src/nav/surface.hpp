// Snaps points to the ground, and tells whether two points are joined. To snap a point is to find its way onto the
// nearest lane, cell or polygon, which makes it a `NavPoint` that a search can use.

#pragma once

#include "nav/ground.hpp"

namespace populace::nav {

/// A view of the ground, which holds nothing of its own. `Walls` answers for what stops feet and sight, and `Navigator`
/// for whole walks. Only the code of this folder knows how the ground is stored.
class Surface {
public:
    explicit Surface(const Ground& ground) : ground_(&ground) {}

    /// Returns the point together with its way onto the nearest ground. The point itself does not move. On polygons,
    /// its area becomes that of the polygon.
    NavPoint snap(Point point, AreaId area) const { return find_footing(point, area, Subject::person); }
    /// As `snap`, but a point in a wall, or off the cells or polygons, is moved to the nearest walkable point. On
    /// polygons it is also put at the height of the ground.
    NavPoint snap_to_ground(Point point, AreaId area) const { return onto_open_ground(snap(point, area)); }
    /// As `snap_to_ground`, for a place, which does not open onto a bridge or a tunnel even if it lies on one.
    NavPoint snap_place(Point point, AreaId area) const {
        return onto_open_ground(find_footing(point, area, Subject::place));
    }
    /// As `snap`, for a random point that only stands for the nearest ground, whatever solids lie between.
    NavPoint snap_spawn(Point point, AreaId area) const { return find_footing(point, area, Subject::spawn); }
    /// As `snap`, for a door's side, which is hitched to a whole stretch of a lane whatever other doors have cut it.
    NavPoint snap_door(Point point, AreaId area) const { return find_footing(point, area, Subject::door); }
    /// As `snap`, for a point of a lane. Returns a point on an open floor unless it is on a free cell or a polygon.
    NavPoint snap_if_on_surface(Point point, AreaId area) const;
    /// As `snap`, but only to ground that is joined to `other`, whose own way is taken if there is none nearby.
    NavPoint snap_beside(Point point, const NavPoint& other) const;
    /// As `snap`, but someone who has already left the lanes for `goal` does not go back to them first.
    NavPoint snap_toward(Point point, AreaId area, const NavPoint& goal) const;
    /// As `snap`, for someone who has drifted from `before`. On a green between two lanes they keep the way onto the
    /// lanes that `before` has, unless the other lane is within `slack` metres or is much nearer.
    NavPoint snap_after_drift(Point point, AreaId area, const NavPoint& before, double slack) const;
    /// As `snap_to_ground`, for the goal of a short walk from `start`, which then cuts straight across instead of going
    /// by the lanes. A goal on a ledge or an island that `start` has no way to becomes the nearest point that it has.
    NavPoint snap_goal(Point point, AreaId area, const NavPoint& start) const;
    /// Returns the nav point, unless its spur passes through a building of a `[town]`. Then it returns what `snap_goal`
    /// does: the front door for a point within one, another way to the point, or else the nearest point of the street.
    NavPoint clear_of_buildings(const NavPoint& nav_point) const;
    /// For a saved point that lay between `place` and its lane, returns the point with the same way onto the lanes,
    /// which need not be the nearest way. Returns nothing unless the place still has that way.
    std::optional<NavPoint> snap_as_saved(const NavPoint& saved, AreaId area, const NavPoint& place) const;
    /// Returns the point with the way onto the ground that `other` has.
    NavPoint by_way_of(Point point, const NavPoint& other) const;
    /// Returns a nav point that was kept in the state, fit for use on the ground as it is now.
    NavPoint renew(const NavPoint& kept) const {
        const Table<EdgeId, Edge>& edges = ground_->graph.edges();
        const bool stands = kept.has_lane() && kept.row < edges.size() && edges[EdgeId(kept.row)].key == kept.key &&
                            edges[EdgeId(kept.row)].kind != Edge::Kind::gone;
        return stands ? kept : find_again(kept);
    }
    /// Returns where the point's way meets the ground. A point on an open floor is returned as it is.
    NavPoint onto_ground(const NavPoint& nav_point) const;
    /// Returns the cell of that layer from which a walk to or from a point on the grid sets out, if there is one
    /// nearby.
    std::optional<Cell> cell_in(const CellLayer& layer, const NavPoint& nav_point) const;

    /// Returns the metres from `point` within which an edit may change what it snaps to, which is `snapped` at present.
    static float reach_of(Point point, const NavPoint& snapped);
    /// Returns the metres within which a change to a cell may change what `cell_in` returns.
    static float reach_of_cells(const Ground& ground);

    /// Returns the point's zone, or `no_zone` if it is on no ground and there is no door on its floor.
    std::uint32_t zone_of(const NavPoint& nav_point) const;
    /// Returns a number that is equal for two points exactly if a walk joins them, with every door open to everyone in
    /// both directions.
    std::uint64_t component_of(const NavPoint& nav_point) const;
    bool are_connected(const NavPoint& a, const NavPoint& b) const { return component_of(a) == component_of(b); }

    /// Returns whether the point lies within its lane, or hardly outside it.
    bool is_within_lane(const NavPoint& nav_point) const {
        return nav_point.has_lane() &&
               metres(nav_point.spur) <= 0.5 + (ground_->graph.edge_of(nav_point).quarters / 8.0);
    }
    /// Returns whether a walk between two points of one area is short and open enough to leave the lanes.
    bool can_cut_across(Point point, const NavPoint& other, float longest = 15) const;
    /// Returns whether the point is on a carriageway, where nobody should stay.
    bool is_on_road(Point point, AreaId area) const {
        return area == outdoors && ground_->carriageways.meets(point, point, 0.3F);
    }
    /// Returns whether a straight walk from the point to its ground passes through no solid and over no carriageway.
    bool has_open_spur(const NavPoint& nav_point) const;
    /// Returns whether the point meets its lane at an end or a bend, as all the ground beyond that end does.
    bool is_past_lane_end(const NavPoint& nav_point) const;
    /// Returns the unit vector at right angles from the point's lane toward the point, or nothing if it has no lane.
    std::optional<Vector> direction_from_lane(const NavPoint& nav_point) const;
    /// Returns whether the game has the ground at the point in memory, so that a body could stand there.
    bool is_streamed_in(Point point, AreaId area) const;

    /// Returns the door or link with the nearest side in the area, or in any area if that is none, within that many
    /// metres.
    std::optional<std::size_t> nearest_door(Point point, AreaId area, float metres) const;
    /// Calls `visit(area, from, to)` for each lane, doorway and wall of a polygon that reaches into the box.
    void each_line(const Bounds& box, const std::function<void(AreaId, Point, Point)>& visit) const;

private:
    enum class Subject : std::uint8_t { person, place, door, spawn };

    NavPoint find_footing(Point point, AreaId area, Subject subject) const;
    NavPoint onto_open_ground(const NavPoint& nav_point) const;
    /// Returns the way onto the lanes, if the area has any.
    std::optional<NavPoint> find_lane(Point point, AreaId area, Subject subject) const;
    NavPoint find_again(const NavPoint& kept) const;
    /// Returns the way onto the nearest lane that `accepts(edge, foot)`, if any is within `reach` metres.
    std::optional<NavPoint> nearest_lane(Point point, AreaId area, bool for_door, double reach,
                                         const auto& accepts) const;
    NavPoint on_cell(Point point, Cell cell) const;
    NavPoint on_polygon(Point point, const Mesh::Spot& spot) const;

    const Ground* ground_;
};

} // namespace populace::nav

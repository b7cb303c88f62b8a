// What stops feet, sight and hands. Bodies slide along these walls, and the senses ask what lies between two points.
// Distances are in metres.

#pragma once

#include "nav/surface.hpp"

namespace populace::nav {

/// The metres from someone's feet to their eyes.
constexpr float eye_height = 1.6F;
/// The same to their chest.
constexpr float chest_height = 1;

/// The cells or the polygon that a body stands on. It is worked out afresh for each step, and never saved.
struct Foothold {
    Footing footing = Footing::floor; ///< `floor` if no wall can stop the body.
    PolygonId polygon{};

    explicit operator bool() const { return footing != Footing::floor; }
};

/// A view of the ground, which holds nothing of its own. A wall for feet is a blocked cell, the edge of the grid or of
/// the polygons, or a solid. Lanes and open floors have none.
class Walls {
public:
    explicit Walls(const Ground& ground) : ground_(&ground) {}

    bool has_any() const { return ground_->has_surface || !ground_->mesh.is_empty(); }
    bool has_any_in(AreaId area) const { return ground_->sources[area].has_walls(); }
    /// Returns whether the area's ground comes from tiles. Such areas all lie in one space, with no doors needed
    /// between.
    bool is_tiled(AreaId area) const { return ground_->sources[area].tiles; }
    /// Returns whether any wall may lie within the box.
    bool has_any_near(const Bounds& box, AreaId area) const;

    /// Returns what the point stands on. Nothing is returned for a point in a wall, or where there are no walls.
    Foothold foothold_at(Point point, AreaId area) const;
    /// Returns whether the point is in a wall, or off the cells or polygons, and on no lane either.
    bool is_in_wall(Point point, AreaId area) const;
    /// Returns how far a disc gets that steps from `from`, sliding along walls. `foothold` is updated to where it ends.
    Vector slide(Foothold& foothold, Point from, Vector step, float radius) const;
    /// Puts a point that stands on a polygon exactly on it, at the height of the ground, and in the polygon's area.
    /// Other points stay as they are.
    void settle(const Foothold& foothold, Point& point, AreaId& area) const;
    /// Returns where a disc ends up that steps from the point. With no foothold, nothing stops it.
    Point step_from(Point from, AreaId area, Vector step, float radius) const;
    /// Returns whether someone can walk straight from one point to the other. On the grid they keep `radius` from
    /// walls.
    bool is_clear(Point from, Point to, AreaId area, float radius) const;
    /// Returns the share of a straight step that can be taken from the foothold before it meets a wall.
    float free_share(const Foothold& foothold, Point from, Vector step) const;

    /// Returns whether someone whose feet are at `from` has a line of sight to the point. A point on the ground is
    /// taken for the feet of someone who stands there, whose chest and head must both be in sight.
    bool is_in_sight(Point from, Point to, AreaId area) const;
    /// Returns what someone looks at to see the point, which for a point on the ground is at the height of a chest.
    Point target_for(Point point, AreaId area) const;
    /// Returns whether no wall or floor lies between the ears of someone at `from` and a sound or a touch at `to`.
    bool is_in_earshot(Point from, Point to, AreaId area) const;
    /// Returns whether no wall or floor keeps someone at `from` from touching what is at `to`, however far off it is.
    bool is_in_reach(Point from, Point to, AreaId area) const;

private:
    /// Returns whether the line passes no wall or floor. Each end is given as a point and a height above that.
    bool is_open_line(Point from, float above_from, Point to, float above_to, AreaId area) const;
    /// Returns whether the line passes through a lane, or out of the earth under the lanes or the floor.
    bool passes_a_floor(Point from, Point to, AreaId area) const;

    const Ground* ground_;
};

/// Returns the radius, reduced if need be to fit through the narrowest gap of cells that routes take it through.
inline float clearance_for(const Grid& grid, float radius) {
    return std::min(radius, 0.45F * grid.cell * static_cast<float>(CellLayer::width_for(grid, radius)));
}

} // namespace populace::nav

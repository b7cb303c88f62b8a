// The polygons of all the map's tiles, joined into one surface. Every polygon here is convex and runs anticlockwise. A
// portal is a stretch of a side that two polygons share, and a wall is a stretch that leads to no walkable polygon.
// Polygons are joined by where their sides lie, so tiles need not share vertices. Distances are in metres.

#pragma once

#include "map/outline.hpp"
#include "nav/floor_index.hpp"
#include "nav/lane_graph.hpp"

#include <functional>
#include <set>

namespace populace::nav {

constexpr std::uint32_t no_door = UINT32_MAX;

using Triangle = std::array<Point, 3>;

struct Portal {
    Point left; ///< As seen by someone who leaves the polygon.
    Point right;
    PolygonId to;
    std::uint32_t door = no_door; ///< The door that stands here, between two areas.
    std::uint16_t side = 0;       ///< The corner at which its side begins.
    bool left_at_wall = false;    ///< A wall ends at `left`.
    bool right_at_wall = false;
};

struct Wall {
    Point from; ///< The polygon is to the left of the way from here to `to`.
    Point to;
    bool is_frontier = false; ///< The ground goes on here, in a tile that the game has not streamed in yet.
};

struct Polygon {
    std::vector<Portal> portals;
    std::vector<NodeId> gates; ///< The nodes of the lane graph at which people step on and off it.
    float cost = 1;
    float clearance = 0; ///< As `TileShape::clearance`.
    std::uint32_t key = 0;
    AreaId area;
    TerrainId terrain = plain;
    bool walkable = true;
    /// It is part of the open floor between solids. It has walls, but no height of its own, and where its area has
    /// lanes, routes keep to those.
    bool is_filler = false;
    std::uint32_t zone = no_zone;
    std::uint32_t tile = 0;
    Outline corners; ///< Empty if the row is not in use.
    std::vector<Triangle> heights;
    std::vector<Wall> walls;
    Box box;

    /// Returns the height of the ground at the point, or at the nearest point of the polygon.
    float height_at(Point point) const;
    /// Returns the point at the height of the ground.
    Point at_height(Point point) const { return {point.x, point.y, is_filler ? point.z : height_at(point)}; }
    /// Returns whether the point is within the polygon or on its edge, as seen from above.
    bool holds(Point point) const;
    /// Returns the polygon's nearest point as seen from above, at the height of the given point.
    Point nearest_from_above(Point point) const;
    Point nearest_point(Point point) const { return at_height(nearest_from_above(point)); }
};

/// A tile that has been cut into polygons, but not yet joined to anything.
struct TilePlan {
    std::vector<Polygon> polygons;
    std::vector<Triangle> occluders;
    Bounds streamed = no_bounds; ///< As `TileShape::bounds`.
};

/// What replacing a tile has done.
struct MeshChanges {
    std::vector<PolygonId> touched; ///< The polygons that are new, or whose portals may have changed.
    std::vector<NodeId> unhooked;   ///< The gates of the polygons that have gone.
    std::vector<Bounds> boxes;      ///< Round the tile before and after.
    bool is_overcrowded = false;    ///< Some polygon meets more than `limits::polygon_portals` others.
};

class Mesh {
public:
    /// The tile that stands for the map's solids. The tile in row n of `Map::tiles` is number n + 1 here.
    static constexpr std::uint32_t solids_tile = 0;

    struct Spot {
        PolygonId polygon;
        Point point;
        double away = 0; ///< A measure of the distance, in which ground below counts for less than ground above.
    };
    /// Where a straight line along the surface ends.
    struct Cast {
        PolygonId polygon;
        double share = 1; ///< How much of the line lies on the surface.
        Vector along{};   ///< The direction of the wall that has stopped it, if any.
    };

    const Polygon& operator[](PolygonId id) const { return polygons_[id]; }
    Polygon& operator[](PolygonId id) { return polygons_[id]; }
    PolygonId id_of(const Polygon& polygon) const {
        return PolygonId(static_cast<std::size_t>(&polygon - polygons_.data()));
    }
    /// Returns the number of rows, of which some may not be in use.
    std::size_t rows() const { return polygons_.size(); }
    Bounds bounds() const { return tree_.box().bounds; }
    bool is_empty() const { return tree_.box().bounds.is_empty(); }
    /// Returns how many polygons of the area come from tiles, and how many are fillers.
    std::array<std::size_t, 2> count_in(AreaId area) const {
        return area.index < counts_.size() ? counts_[area] : std::array<std::size_t, 2>{};
    }
    bool is_streamed() const { return streamed_tiles_ > 0; }
    /// Returns the polygons that have a frontier.
    const std::set<PolygonId>& frontier() const { return frontier_; }
    bool has_occluders(const Polygon& polygon) const {
        return polygon.is_filler || !tiles_[polygon.tile].occluders.empty();
    }

    /// Replaces the tile's polygons, and joins the new ones to each other and to their neighbours.
    void replace(std::uint32_t tile, TilePlan plan, MeshChanges& changes);

    void each_within(const Bounds& box, const auto& visit) const {
        tree_.each_within(box, [&](std::uint32_t tile) {
            tiles_[tile].tree.each_within(box, [&](std::uint32_t row) { visit(PolygonId(row)); });
        });
    }
    /// Calls `visit` with the box of each tile that has polygons.
    void each_tile(const auto& visit) const {
        for (const Tile& tile : tiles_) {
            if (!tile.polygons.empty()) {
                visit(tile.tree.box().bounds);
            }
        }
    }
    /// Returns the nearest walkable point within `reach`, among the polygons that `accepts`. Those of `area` win a near
    /// tie. The spot has no polygon if there is none.
    Spot nearest(Point point, AreaId area, double reach, const std::function<bool(const Polygon&)>& accepts = {}) const;
    /// Returns the walkable point right above or below the point that is nearest in height, if there is any.
    Spot above_or_below(Point point, AreaId area) const;
    /// Returns whether the point is within the bounds of a streamed tile.
    bool is_charted(Point point) const;

    /// Follows the line from `origin + from` to `origin + to`, starting in that polygon. Offsets from an origin keep
    /// their precision far out on the map.
    Cast cast(PolygonId start, Point origin, Vector from, Vector to) const;
    /// Returns whether the line lies on the surface from that polygon on. `may_cross` is asked at each portal in turn.
    bool is_clear(PolygonId start, Point from, Point to, const std::function<bool(const Portal&)>& may_cross) const;
    /// Returns how far a disc gets that steps from `from`, sliding along walls. `polygon` is updated to where it ends.
    Vector slide(PolygonId& polygon, Point from, Vector step, float radius) const;
    /// Returns whether the line between two points in the air stays above the polygons, from the one under `from` to
    /// the one under `to`.
    bool is_over_surface(const Spot& start, float eye, const Spot& end, float target) const;
    /// Returns whether any occluder lies between the points.
    bool is_occluded(Point from, Point to) const;
    /// Calls `visit` for each wall of the polygons that can be reached from `start` through portals that are `is_near`.
    void each_wall_near(PolygonId start, const auto& is_near, const auto& visit) const;
    /// The same for the walls, but not the frontiers, within about `reach` of a line that passes through `start`.
    void each_wall_beside(PolygonId start, Point from, Point to, float reach, const auto& visit) const;

private:
    struct Tile {
        std::vector<PolygonId> polygons;
        BoxTree tree;
        std::vector<Triangle> occluders;
        BoxTree occluder_tree;
        Bounds streamed = no_bounds;
        Box box;
    };

    void remove(std::uint32_t tile, MeshChanges& changes);
    void add(std::uint32_t tile, TilePlan plan);
    /// Adds a pair of portals for each stretch that the two polygons share.
    void join(PolygonId first, PolygonId second);
    void find_walls(PolygonId id);
    void index_floor();
    /// Returns the filler of that area that holds the point, if there is one among the solids.
    PolygonId filler_at(Point point, AreaId area) const;
    /// As `cast`, but `may_cross(portal, share)` decides at each portal.
    Cast follow(PolygonId start, Point origin, Vector from, Vector to, const auto& may_cross) const;

    Table<PolygonId, Polygon> polygons_;
    std::vector<PolygonId> spare_;
    std::vector<Tile> tiles_;
    BoxTree tree_; ///< Of the tiles that hold anything.
    FloorIndex floor_;
    Table<AreaId, std::array<std::size_t, 2>> counts_;
    std::set<PolygonId> frontier_;
    std::size_t streamed_tiles_ = 0;
};

/// Returns the metres within which two points near this one count as the same. Floats are coarser far from the origin.
inline float tolerance_at(Point point) {
    return std::max(0.02F, std::max(std::abs(point.x), std::abs(point.y)) * 2e-7F);
}

void Mesh::each_wall_near(PolygonId start, const auto& is_near, const auto& visit) const {
    std::array<PolygonId, 24> reached{start};
    for (std::size_t next = 0, count = 1; next < count; ++next) {
        const Polygon& polygon = polygons_[reached[next]];
        std::ranges::for_each(polygon.walls, visit);
        for (const Portal& portal : polygon.portals) {
            if (count < reached.size() && is_near(portal) && polygons_[portal.to].walkable &&
                std::ranges::count(std::span(reached).first(count), portal.to) == 0) {
                reached[count++] = portal.to;
            }
        }
    }
}

void Mesh::each_wall_beside(PolygonId start, Point from, Point to, float reach, const auto& visit) const {
    const Bounds box = widened(joined(bounds_at(from), bounds_at(to)), reach);
    const Vector across = right_of(unit(to - from));
    const auto may_be_near = [&](Point a, Point b) {
        const auto [low, high] = std::minmax({dot(a - from, across), dot(b - from, across)});
        return low <= reach && high >= -reach && overlap(box, joined(bounds_at(a), bounds_at(b)));
    };
    each_wall_near(
        start, [&](const Portal& portal) { return may_be_near(portal.left, portal.right); },
        [&](const Wall& wall) {
            if (!wall.is_frontier && may_be_near(wall.from, wall.to)) {
                visit(wall);
            }
        });
}

} // namespace populace::nav

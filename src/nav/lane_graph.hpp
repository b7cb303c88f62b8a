// The graph that all routes are found on, built from the map's lanes, grid and doors. `Surface` owns it, and only the
// code in nav/ sees it. An area with lanes is walked along them. An area without is an open floor, which people cross
// in straight lines. A nav point joins the graph by a spur, the straight step from the point to an edge. Every `Length`
// is in centimetres.

#pragma once

#include "map/map.hpp"

namespace populace::nav {

struct Node {
    Point point;
    AreaId area;
};

/// A straight piece of lane, a step between cells, a doorway, or the way across an open floor between two doors.
struct Edge {
    NodeId a;
    NodeId b;
    Length length = 0; ///< May exceed the straight distance, on a winding lane or at a traffic light.
    AreaId area;
    bool floor : 1 = false;    ///< The edge crosses an open floor.
    bool frontage : 1 = true;  ///< Points may be attached to the edge.
    bool closed : 1 = false;   ///< A building stands in the way.
    std::uint8_t quarters = 0; ///< The lane's width, in quarters of a metre.

    NodeId across_from(NodeId end) const { return a == end ? b : a; }
};

/// A neighbouring node and the edge that leads to it.
struct Link {
    NodeId node;
    Length length = 0;
    EdgeId edge;
};

/// A spatial index that finds the edges near a point, through a uniform grid of its own.
class EdgeFinder {
public:
    struct Hit {
        EdgeId edge;
        double share = 0; ///< How far along the edge, from 0 at its first node to 1 at its second.
    };

    EdgeFinder() = default;
    EdgeFinder(const Table<NodeId, Node>& nodes, const Table<EdgeId, Edge>& edges);
    /// Returns the nearest point on any edge of the area that has frontage. The hit has no edge if there is none.
    Hit nearest(const Table<NodeId, Node>& nodes, const Table<EdgeId, Edge>& edges, Point point, AreaId area) const;
    /// Appends the index of each edge that reaches into the box. It may add other edges too, and some more than once.
    void gather(const Bounds& box, Array<std::uint32_t>& out) const;

private:
    std::array<std::int64_t, 2> cell_of(Point point) const;

    Point corner_;
    double cell_ = 1; ///< The side of a cell, in metres.
    std::int64_t columns_ = 0;
    std::int64_t rows_ = 0;
    Array<std::uint32_t> starts_; ///< Where each cell's edges start in `entries_`, followed by the total.
    Array<EdgeId> entries_;
};

/// Holds every way that people can walk. After it is built, only `close_off` changes it.
class LaneGraph {
public:
    LaneGraph(const Map& map, Report& report);

    const Table<NodeId, Node>& nodes() const { return nodes_; }
    const Table<EdgeId, Edge>& edges() const { return edges_; }
    std::span<const Link> links(NodeId node) const {
        return {links_.data() + first_link_[node.index], links_.data() + first_link_[node.index + 1]};
    }

    const EdgeFinder& finder() const { return finder_; }

    /// Returns the door if the edge is a doorway. A doorway's first node is on the door's first side.
    std::optional<std::size_t> door_of(EdgeId edge) const {
        return edge.index - first_door_ < doors_.size() ? std::optional(doors_[edge.index - first_door_])
                                                        : std::nullopt;
    }

    /// Returns the node of one of an open floor's doors, or none if it has no doors.
    NodeId node_of_floor(AreaId area) const {
        return floors_[area].doors.empty() ? NodeId{} : floors_[area].doors.front();
    }

    /// Returns whether the area is only the grid, with no lanes. Blocked cells and the grid's border are then walls.
    bool is_walled(AreaId area) const { return walled_ && area == outdoors; }

    /// Closes the edges that touch a box of whole cells, where a building stands, or reopens them if `closed` is false.
    /// `component` takes no account of closed edges.
    void close_off(const Bounds& box, bool closed);
    /// Returns whether buildings can close edges on this map.
    bool has_closures() const { return !built_over_.empty(); }
    bool is_built_over(NodeId node) const { return has_closures() && built_over_[node] == CellUse::built; }
    /// Returns whether the node is outside every building, but may have a closed edge.
    bool is_by_a_wall(NodeId node) const { return has_closures() && built_over_[node] == CellUse::by_a_wall; }

    /// Returns the traffic light that stands exactly at the point, if any.
    std::optional<std::size_t> light_at(const NavPoint& nav_point) const;
    /// Returns the point with its spur to the nearest edge that has frontage, or with no edge on an open floor.
    NavPoint attach(Point point, AreaId area) const;
    /// Returns where the point's spur meets its edge. The point must have an edge.
    Point lane_point(const NavPoint& nav_point) const;

    /// Calls `visit(node, length)` for each node that a walk from the point can reach first: the two ends of its edge,
    /// or the doors of its open floor.
    void each_exit(const NavPoint& nav_point, const auto& visit) const {
        if (nav_point.edge) {
            const Edge& edge = edges_[nav_point.edge];
            visit(edge.a, nav_point.spur + nav_point.along);
            visit(edge.b, nav_point.spur + (edge.length - nav_point.along));
        } else {
            for (const NodeId door : floors_[nav_point.area].doors) {
                visit(door, length_between(nav_point.point, nodes_[door].point));
            }
        }
    }

    /// Returns whether both spurs meet the same edge at the same point. A walk between such points goes straight,
    /// without going out to the lane.
    static bool side_by_side(const NavPoint& a, const NavPoint& b) { return a.edge == b.edge && a.along == b.along; }
    /// Returns the length of the walk between two points on the same edge or open floor. Such a walk passes no node,
    /// and is the shortest. Returns `unreachable` for any other two points.
    static Length direct(const NavPoint& a, const NavPoint& b);
    /// Returns the point's connected component, which is equal for two points exactly if a walk joins them.
    std::uint32_t component(const NavPoint& nav_point) const;
    /// Returns whether every walk keeps to the eight directions of the grid.
    bool is_plain_grid() const { return walled_ && doors_.empty(); }
    /// Returns whether the graph is a plain grid whose straight steps all have one length in whole centimetres, and
    /// whose diagonal steps all have another.
    bool is_even_grid() const { return steps_.straight > 0; }
    /// On an even grid, returns the length of the walk between two nodes if nothing is in the way.
    Length open_length(Point from, Point to) const {
        const auto cells = [this](float metres) {
            return static_cast<Length>((std::abs(metres) * steps_.per_metre * 2) + 1) / 2;
        };
        const Length across = cells(to.x - from.x);
        const Length down = cells(to.y - from.y);
        return (std::max(across, down) * steps_.straight) +
               (std::min(across, down) * (steps_.diagonal - steps_.straight));
    }
    /// Returns a factor for lower bounds: no walk is shorter than this times the straight distance in metres.
    double least_length_per_metre() const { return least_per_metre_; }

private:
    struct Floor {
        bool open = true;          ///< The area has no lanes and no grid.
        std::vector<NodeId> doors; ///< The nodes of the doors' sides, for an open floor.
    };

    enum class CellUse : std::uint8_t { open, by_a_wall, built };
    /// The lengths of the steps of an even grid. All are 0 for any other graph.
    struct Steps {
        float per_metre = 0; ///< Cells per metre.
        Length straight = 0;
        Length diagonal = 0;
    };

    void add_edge(NodeId a, NodeId b, bool floor = false);
    void add_lanes(std::span<const Lane> lanes);
    void add_grid(const Grid& grid);
    std::vector<NodeId> add_door_sides(const Map& map, Report& report);
    void add_lights(const Map& map, Report& report);
    void index_links();
    void find_components();
    void measure_steps(const Grid& grid);

    Table<NodeId, Node> nodes_;
    Table<EdgeId, Edge> edges_;
    Table<AreaId, Floor> floors_;
    Array<std::uint32_t> first_link_; ///< Where each node's links start in `links_`, followed by the total.
    Array<Link> links_;
    Table<NodeId, std::uint32_t> components_;
    EdgeFinder finder_;
    Table<NodeId, CellUse> built_over_; ///< Empty unless the map has footprints.
    Array<std::uint32_t> gathered_;     ///< Working room for `close_off`.
    Steps steps_;
    std::size_t first_door_ = 0;                         ///< The first doorway edge. One follows for each of `doors_`.
    std::vector<std::size_t> doors_;                     ///< The rows of the map's doors that have not been removed.
    std::vector<std::pair<NodeId, std::size_t>> lights_; ///< Each light's node and its row in the map, sorted.
    double least_per_metre_ = 100;
    bool walled_ = false;
};

} // namespace populace::nav

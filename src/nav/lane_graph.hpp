#pragma once

#include "map/map.hpp"

namespace populace::nav {

struct Node {
    Point point;
    AreaId area;
};

/// A straight piece of lane, a doorway, or the way across an open floor from one door to another.
struct Edge {
    NodeId a;
    NodeId b;
    Length length = 0;
    AreaId area;
    bool floor : 1 = false;
    bool frontage : 1 = true;
    bool closed : 1 = false;   ///< A building stands in its way.
    std::uint8_t quarters = 0; ///< A lane's width, in quarters of a metre.

    NodeId across_from(NodeId end) const { return a == end ? b : a; }
};

/// A neighbouring node and the way to it.
struct Link {
    NodeId node;
    Length length = 0;
    EdgeId edge;
};

/// Finds the nearest edge with frontage to a point, through a uniform grid.
class EdgeFinder {
public:
    struct Hit {
        EdgeId edge;
        double share = 0; ///< Of the way from its first node to its second.
    };

    EdgeFinder() = default;
    EdgeFinder(const Table<NodeId, Node>& nodes, const Table<EdgeId, Edge>& edges);
    Hit nearest(const Table<NodeId, Node>& nodes, const Table<EdgeId, Edge>& edges, Point point, AreaId area) const;
    /// Adds each edge that reaches into the box, among others, and some more than once.
    void gather(const Bounds& box, Array<std::uint32_t>& out) const;

private:
    std::array<std::int64_t, 2> cell_of(Point point) const;

    Point corner_;
    double cell_ = 1;
    std::int64_t columns_ = 0;
    std::int64_t rows_ = 0;
    Array<std::uint32_t> starts_;
    Array<EdgeId> entries_;
};

/// Every way that people can walk. An area with lanes is walked along them; one without is an open floor.
class LaneGraph {
public:
    LaneGraph(const Map& map, Report& report);

    const Table<NodeId, Node>& nodes() const { return nodes_; }
    const Table<EdgeId, Edge>& edges() const { return edges_; }
    std::span<const Link> links(NodeId node) const {
        return {links_.data() + first_link_[node.index], links_.data() + first_link_[node.index + 1]};
    }

    const EdgeFinder& finder() const { return finder_; }

    /// The door whose doorway the edge is. Its first node is on the door's first side.
    std::optional<std::size_t> door_of(EdgeId edge) const {
        return edge.index - first_door_ < doors_.size() ? std::optional(doors_[edge.index - first_door_])
                                                        : std::nullopt;
    }

    /// One of the doors of an open floor, if it has any.
    NodeId node_of_floor(AreaId area) const {
        return floors_[area].doors.empty() ? NodeId{} : floors_[area].doors.front();
    }

    /// Whether the area is nothing but the grid, whose blocked cells and edge are then walls.
    bool is_walled(AreaId area) const { return walled_ && area == outdoors; }

    /// Closes or opens the edges that touch some whole cells of the grid. Components take no account of it.
    void close_off(const Bounds& box, bool closed);
    bool has_closures() const { return !built_over_.empty(); }
    bool is_built_over(NodeId node) const { return has_closures() && built_over_[node] == CellUse::built; }
    /// Whether it is outside any building, and one of its edges may be closed.
    bool is_by_a_wall(NodeId node) const { return has_closures() && built_over_[node] == CellUse::by_a_wall; }

    /// The light that stands on the very spot, if any.
    std::optional<std::size_t> light_at(const NavPoint& nav_point) const;
    NavPoint attach(Point point, AreaId area) const;
    /// Where a spot with an edge meets it.
    Point lane_point(const NavPoint& nav_point) const;

    /// Calls `visit(node, length)` for each node that a walk from the spot can reach first.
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

    /// Two spots that meet the same lane at the same point need not go out to it.
    static bool side_by_side(const NavPoint& a, const NavPoint& b) { return a.edge == b.edge && a.along == b.along; }
    /// The length of the walk if it needs no node, in which case it is the shortest; else `unreachable`.
    static Length direct(const NavPoint& a, const NavPoint& b);
    /// Equal for two spots exactly if there is a walk between them.
    std::uint32_t component(const NavPoint& nav_point) const;
    /// Whether every walk keeps to the eight directions of the grid.
    bool is_plain_grid() const { return walled_ && doors_.empty(); }
    /// Whether, too, all its straight steps have one length in whole centimetres, and all its diagonals another.
    bool is_even_grid() const { return steps_.straight > 0; }
    /// On such a grid, the length of the walk between two nodes if nothing is in the way.
    Length open_length(Point from, Point to) const {
        const auto cells = [this](float metres) {
            return static_cast<Length>((std::abs(metres) * steps_.per_metre * 2) + 1) / 2;
        };
        const Length across = cells(to.x - from.x);
        const Length down = cells(to.y - from.y);
        return (std::max(across, down) * steps_.straight) +
               (std::min(across, down) * (steps_.diagonal - steps_.straight));
    }
    /// No walk is shorter than this times the straight distance in metres.
    double least_length_per_metre() const { return least_per_metre_; }

private:
    struct Floor {
        bool open = true;
        std::vector<NodeId> doors;
    };

    enum class CellUse : std::uint8_t { open, by_a_wall, built };
    struct Steps {
        float per_metre = 0;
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
    Array<std::uint32_t> first_link_;
    Array<Link> links_;
    Table<NodeId, std::uint32_t> components_;
    EdgeFinder finder_;
    Table<NodeId, CellUse> built_over_; ///< Empty unless the map has footprints.
    Array<std::uint32_t> gathered_;
    Steps steps_;
    std::size_t first_door_ = 0;
    std::vector<std::size_t> doors_;                     ///< Those of the map that have not gone.
    std::vector<std::pair<NodeId, std::size_t>> lights_; ///< Sorted.
    double least_per_metre_ = 100;
    bool walled_ = false;
};

} // namespace populace::nav

// The graph of the map's lanes and doors. `WayBuilder` fills and edits it, and only the code in nav/ sees it. A nav
// point joins the graph by a spur, the straight step from the point to an edge. An area that has no ground of its own
// is an open floor, whose doors are all joined to each other. Every `Length` is in centimetres.

#pragma once

#include "map/map.hpp"
#include "nav/box_tree.hpp"
#include "nav/cost.hpp"

#include <unordered_map>

namespace populace::nav {

using NodeId = Id<struct NodeTag, std::uint32_t>;
using EdgeId = Id<struct EdgeTag, std::uint32_t>;
using PolygonId = Id<struct PolygonTag, std::uint32_t>;

/// The zone of something that has not been given one yet. See `Zones`.
constexpr std::uint32_t no_zone = UINT32_MAX;

/// What identifies a node. Edges that end at equal sites share their node.
struct NodeSite {
    std::array<std::int32_t, 3> centimetres{};
    AreaId area;
    std::uint32_t door_side = 0; ///< For a door's side, a hash of the door's name and the side; otherwise 0.

    static NodeSite at(Point point, AreaId area, std::uint32_t door_side = 0);
    Point point() const;
    std::uint32_t key() const;
    bool operator==(const NodeSite&) const = default;
};

/// A node that has no edges left is not in use.
struct Node {
    Point point;
    std::uint32_t key = 0;
    std::uint32_t first_link = 0;
    std::uint32_t links = 0;
    std::uint32_t room = 0; ///< How many links fit in from `first_link` on.
    std::uint32_t zone = no_zone;
    PolygonId polygon; ///< Where people can step between the node and the polygons, if anywhere.
    AreaId area;
    bool is_uncharted = false; ///< It is a door's side on land that the game has not streamed in yet.
};

/// A straight way between two nodes.
struct Edge {
    /// An `approach` joins a door's side to its lane. A `floor` edge crosses an open floor between two doors.
    enum class Kind : std::uint8_t { lane, approach, doorway, floor, gone };

    NodeId a; ///< For a doorway, the node of the door's first side.
    NodeId b;
    Length length = 0; ///< May exceed the straight distance, on a winding lane or at a traffic light.
    std::uint32_t key = 0;
    std::uint32_t owner = 0;   ///< The row of its lane or its door.
    std::uint32_t segment = 0; ///< For a lane, the index of the point at which this stretch of it begins.
    AreaId area;
    Kind kind = Kind::gone;
    bool frontage = true;      ///< Points may be attached to the edge.
    bool one_way = false;      ///< It leads only from `a` to `b`.
    std::uint8_t quarters = 0; ///< The lane's width, in quarters of a metre.

    NodeId across_from(NodeId end) const { return a == end ? b : a; }
};

/// An edge that is to be in the graph. Its nodes and its key are filled in as it is added.
struct EdgePlan {
    NodeSite a;
    NodeSite b;
    Edge edge;
};

/// A neighbouring node and the edge that leads to it.
struct Link {
    NodeId node;
    Length length = 0;
    EdgeId edge;
    std::uint32_t fraction = 0;

    Cost cost() const { return cost_of(length) + fraction; }
};

/// The edges that edits have added and removed. An edge may be in both lists.
struct GraphChanges {
    std::vector<EdgeId> added;
    std::vector<EdgeId> removed;
};

class LaneGraph {
public:
    const Table<NodeId, Node>& nodes() const { return nodes_; }
    Node& node(NodeId id) { return nodes_[id]; }
    const Table<EdgeId, Edge>& edges() const { return edges_; }
    std::span<const Link> links(NodeId node) const {
        return {links_.data() + nodes_[node].first_link, nodes_[node].links};
    }
    /// Returns the index of the edges that are not floor edges.
    const BoxTree& tree() const { return tree_; }
    NodeId find_node(const NodeSite& site) const;
    Box box_of(const Edge& edge) const;
    std::size_t edges_in_use() const { return edges_in_use_; }
    /// Returns whether the graph is small and sparse enough for hub labels that reach across all of it.
    bool is_small() const;

    /// Makes `owned` the edges that `plans` describes. Those that are there already stay as they are.
    void replace(std::vector<EdgeId>& owned, std::span<EdgePlan> plans, GraphChanges& changes);
    /// Builds the index at once for the edges so far, and sets room aside for edits. From then on `replace` keeps the
    /// index up to date.
    void index_edges();
    /// Lets the rows of removed edges be used again, with those of their nodes that have no edges. Until then a removed
    /// edge keeps its ends, for the hub labels that were built with it.
    void release(std::span<const EdgeId> removed);

    /// Returns the point with its spur to the edge, which it meets at `share` (0 to 1) of its length.
    NavPoint attach(Point point, EdgeId edge, double share) const;
    /// Returns where the point's spur meets its edge. The point must have a lane.
    Point lane_point(const NavPoint& nav_point) const;
    const Edge& edge_of(const NavPoint& nav_point) const { return edges_[EdgeId(nav_point.row)]; }

    /// Returns the nodes of the doors of an open floor.
    std::span<const NodeId> doors_of_floor(AreaId area) const {
        return area.index < floors_.size() ? floors_[area] : std::span<const NodeId>{};
    }
    void set_doors_of_floor(AreaId area, std::vector<NodeId> doors);

    /// Calls `visit(node, length)` for each node that a walk from or to the point passes first or last: the two ends of
    /// its edge, or the doors of its open floor.
    void each_exit(const NavPoint& nav_point, const auto& visit) const {
        if (nav_point.has_lane()) {
            const Edge& edge = edge_of(nav_point);
            // Someone at one end of a doorway has yet to pass its lock, so that end is their only exit.
            const bool is_at_a_door =
                edge.kind == Edge::Kind::doorway && (nav_point.along == 0 || nav_point.along == edge.length);
            const bool is_at_first = nav_point.along == 0 && (edge.length > 0 || nav_point.area == edge.area);
            if (!is_at_a_door || is_at_first) {
                visit(edge.a, nav_point.spur + nav_point.along);
            }
            if (!is_at_a_door || !is_at_first) {
                visit(edge.b, nav_point.spur + (edge.length - nav_point.along));
            }
        } else if (nav_point.footing == Footing::floor) {
            for (const NodeId door : doors_of_floor(nav_point.area)) {
                visit(door, length_between(nav_point.point, nodes_[door].point));
            }
        }
    }

    /// Returns the length of the walk between two points on the same edge, open floor or uncharted land. Such a walk
    /// passes no node, and is the shortest. Returns `unreachable` for any other two points.
    static Length direct(const NavPoint& a, const NavPoint& b) {
        if (a.footing != b.footing || a.row != b.row || (!a.has_lane() && a.area != b.area) ||
            ((a.is_on_surface() || a.footing == Footing::nowhere) && a.point != b.point)) {
            return unreachable;
        }
        // Where both spurs meet the lane at one point, the walk goes straight, without going out to the lane.
        if (a.along == b.along) {
            return length_between(a.point, b.point);
        }
        return a.spur + (std::max(a.along, b.along) - std::min(a.along, b.along)) + b.spur;
    }

private:
    struct SiteHash {
        std::size_t operator()(const NodeSite& site) const { return site.key(); }
    };

    NodeId node_at(const NodeSite& site);
    EdgeId add_edge(const EdgePlan& plan);
    void remove_edge(EdgeId id);
    void add_link(NodeId from, const Link& link);
    /// Updates the counts of nodes after a node with `links` links has gained one or, with -1, is to lose one.
    void count_link(std::uint32_t links, int change);

    Table<NodeId, Node> nodes_;
    Table<NodeId, NodeSite> sites_;
    Table<NodeId, std::uint32_t> holders_; ///< How many edges end at the node, with removed ones not yet released.
    /// Nothing iterates over this table, so its order cannot affect results.
    std::unordered_map<NodeSite, NodeId, SiteHash> nodes_by_site_;
    Table<EdgeId, Edge> edges_;
    Array<Link> links_;
    Table<AreaId, std::vector<NodeId>> floors_;
    BoxTree tree_;
    bool is_indexed_ = false;
    std::vector<NodeId> spare_nodes_;
    std::vector<EdgeId> spare_edges_;
    std::size_t edges_in_use_ = 0;
    std::ptrdiff_t nodes_in_use_ = 0;
    std::ptrdiff_t junctions_ = 0; ///< Nodes with more than two links.
};

/// Returns how far along the segment its nearest point to `point` lies, from 0 to 1, counting height.
double nearest_share(Point point, Point from, Point to);

} // namespace populace::nav

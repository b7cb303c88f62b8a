// A graph of straight edges that can be cut and joined. One holds the walkways while they are planned, and one the
// roads.
#pragma once

#include "import/osm/plane.hpp"

#include <functional>
#include <map>
#include <span>

namespace populace::tools::osm {

enum class Kind : std::uint8_t {
    footway,  ///< The map's own.
    shared,   ///< The middle of a street that has no kerbs.
    pavement, ///< Supplied beside a road.
    rim,      ///< Round the edge of a square.
    chord,    ///< Across a square.
    crossing,
    road
};

/// What an edge is like. Edges of one style that follow each other are written as one lane.
struct Style {
    std::size_t way = 0; ///< The row in `Streets::ways` that it comes from.
    Kind kind = Kind::footway;
    int layer = 0;
    double width = 2;
    double factor = 1; ///< How many times its length it counts as.
    bool frontage = true;

    bool operator==(const Style&) const = default;
};

class Network {
public:
    struct Node {
        Point point;
        std::vector<std::size_t> edges{};
        bool is_fixed = false; ///< It is written even if the lane runs straight through it.
    };
    struct Edge {
        std::size_t a = 0;
        std::size_t b = 0;
        Style style;
        bool is_gone = false;

        std::size_t across_from(std::size_t end) const { return a == end ? b : a; }
    };
    /// A point on an edge.
    struct Hit {
        std::size_t edge = 0;
        Point point;
        double distance = 0; ///< From where the search began.
    };
    /// A run of edges, as its nodes and the edges between them.
    struct Chain {
        std::vector<std::size_t> nodes;
        std::vector<std::size_t> edges;
    };

    std::vector<Node> nodes;
    std::vector<Edge> edges;

    std::size_t add_node(Point point);
    /// Adds an edge, unless its ends are one node or are joined already.
    void add_edge(std::size_t a, std::size_t b, const Style& style);
    /// Adds an edge that is joined to each edge of its layer that it crosses.
    void weave(std::size_t a, std::size_t b, const Style& style);
    /// Returns the node at that point of an edge, and cuts the edge there unless one of its ends is close by.
    std::size_t cut(std::size_t edge, Point point);
    void remove(std::size_t edge);

    Segment segment(std::size_t edge) const { return {nodes[edges[edge].a].point, nodes[edges[edge].b].point}; }
    Line line_of(const Chain& chain) const;
    std::vector<std::size_t> within(const Box& box) const { return in_use(index_.within(box)); }
    /// Returns where the edges meet the ray, nearest first.
    std::vector<Hit> hits_of(const Segment& ray) const;
    /// Returns the nearest point of an edge that is within reach and is accepted.
    std::optional<Hit> nearest(Point point, double reach, const std::function<bool(const Hit&)>& accepts) const;
    /// Returns the metres along the edges from the nearest of `starts` to each node within reach.
    std::map<std::size_t, double> distances_from(std::span<const std::size_t> starts, double reach) const;
    /// Returns all edges, each in one chain. A chain goes on past a node wherever `follows(edge, node, next)`.
    std::vector<Chain> chains(const std::function<bool(std::size_t, std::size_t, std::size_t)>& follows) const;
    /// Gives the nodes of bridges and tunnels their heights, with a ramp from each point where they meet the ground.
    void raise();

private:
    std::vector<std::size_t> in_use(std::vector<std::size_t> rows) const;

    Index index_;
};

} // namespace populace::tools::osm

// Expands a route, which is a list of the lane graph's edges, into straight legs, and finds the point at a share of the
// way along it. The navigator uses this to place unseen walkers and to give bodies their paths. A route has three
// parts: the legs from its start to its first node, one leg for each edge, and the legs from its last node to its goal.
// A spur is the straight step between a point and its edge. Lengths are in centimetres.

#include "nav/route.hpp"

namespace populace::nav {
namespace {

/// Returns the node as a nav point on `edge`, which must end there, or on the node's open floor if `edge` is none.
NavPoint at_node(const LaneGraph& graph, NodeId id, EdgeId edge) {
    const Node& node = graph.nodes()[id];
    const bool far_end = edge && graph.edges()[edge].b == id;
    return {node.point, edge, far_end ? graph.edges()[edge].length : 0, 0, node.area};
}

/// Returns the leg that leaves the node along the edge `through`.
Leg leg_from(const LaneGraph& graph, NodeId node, EdgeId through) {
    const Edge& edge = graph.edges()[through];
    const EdgeId lane = edge.floor ? EdgeId{} : through;
    return {at_node(graph, node, lane), at_node(graph, edge.across_from(node), lane), edge.length};
}

Length length_of_legs(std::span<const Leg> legs) {
    Length length = 0;
    for (const Leg& leg : legs) {
        length += leg.length;
    }
    return length;
}

/// The legs between two points on the same edge or floor. There are at most three: onto the lane, along it and off it.
class DirectLegs {
public:
    DirectLegs(const LaneGraph& graph, const NavPoint& from, const NavPoint& to) {
        if (!from.edge || LaneGraph::side_by_side(from, to)) {
            legs_[count_++] = {from, to, LaneGraph::direct(from, to)};
            return;
        }
        const NavPoint enter = on_lane(graph, from);
        const NavPoint leave = on_lane(graph, to);
        for (const Leg& leg : {Leg{from, enter, from.spur}, Leg{enter, leave, LaneGraph::direct(enter, leave)},
                               Leg{leave, to, to.spur}}) {
            if (leg.length > 0) {
                legs_[count_++] = leg;
            }
        }
    }

    std::span<const Leg> all() const { return {legs_.data(), count_}; }

private:
    std::array<Leg, 3> legs_;
    std::size_t count_ = 0;
};

/// Returns the legs before the route's first node, which are all of its legs if it passes no node.
DirectLegs first_legs(const LaneGraph& graph, const Route& route) {
    return {graph, route.from, route.first ? at_node(graph, route.first, route.from.edge) : route.to};
}

DirectLegs last_legs(const LaneGraph& graph, const Route& route) {
    return {graph, at_node(graph, route.last, route.to.edge), route.to};
}

/// Returns the point that is `left` centimetres along the legs, or their end if they are shorter than that.
NavPoint nav_point_after(std::span<const Leg> legs, double left) {
    for (const Leg& leg : legs) {
        if (left < leg.length) {
            const double part = left / leg.length;
            const auto between = [part](double from, double to) {
                return static_cast<Length>(from + ((to - from) * part));
            };
            return {blend(leg.from.point, leg.to.point, part), leg.from.edge, between(leg.from.along, leg.to.along),
                    between(leg.from.spur, leg.to.spur), leg.from.area};
        }
        left -= leg.length;
    }
    return legs.back().to;
}

} // namespace

void lay_legs(const LaneGraph& graph, const Route& route, Array<Leg>& legs) {
    const auto add = [&legs](const DirectLegs& more) { legs.insert(legs.end(), more.all().begin(), more.all().end()); };
    legs.clear();
    add(first_legs(graph, route));
    NodeId node = route.first;
    for (const EdgeId edge : route.edges) {
        legs.push_back(leg_from(graph, node, edge));
        node = graph.edges()[edge].across_from(node);
    }
    if (route.first) {
        add(last_legs(graph, route));
    }
}

NavPoint nav_point_along(std::span<const Leg> legs, double share) {
    return nav_point_after(legs, length_of_legs(legs) * share);
}

RouteCursor::RouteCursor(const LaneGraph& graph, const Route& route)
    : whole_(length_of_legs(first_legs(graph, route).all())), walked_(whole_), node_(route.first) {
    for (const EdgeId edge : route.edges) {
        whole_ += graph.edges()[edge].length;
    }
    whole_ += route.first ? length_of_legs(last_legs(graph, route).all()) : 0;
}

NavPoint RouteCursor::nav_point_at(const LaneGraph& graph, const Route& route, double share) {
    // Subtracting whole centimetres from this is exact, at once or leg by leg, so the result matches `nav_point_along`.
    const double way = whole_ * share;
    while (passed_ > 0 && way < walked_) {
        const Edge& edge = graph.edges()[route.edges[--passed_]];
        walked_ -= edge.length;
        node_ = edge.across_from(node_);
    }
    if (!route.first || way < walked_) {
        return nav_point_after(first_legs(graph, route).all(), way);
    }
    for (; passed_ < route.edges.size(); ++passed_) {
        const Edge& edge = graph.edges()[route.edges[passed_]];
        if (way < walked_ + edge.length) {
            return nav_point_after(std::array{leg_from(graph, node_, route.edges[passed_])}, way - walked_);
        }
        walked_ += edge.length;
        node_ = edge.across_from(node_);
    }
    if (const DirectLegs last = last_legs(graph, route); !last.all().empty()) {
        return nav_point_after(last.all(), way - walked_);
    }
    // The goal is the last node itself, so the walk ends with the leg before.
    if (passed_ > 0) {
        return leg_from(graph, graph.edges()[route.edges.back()].across_from(node_), route.edges.back()).to;
    }
    const DirectLegs first = first_legs(graph, route);
    return first.all().empty() ? route.from : first.all().back().to;
}

} // namespace populace::nav

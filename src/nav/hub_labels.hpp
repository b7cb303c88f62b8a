#pragma once

#include "nav/query.hpp"

namespace populace::nav {

/// Exact routes and their lengths without a search, by pruned landmark labelling.
///
/// Each node lists its distance to a few hubs, chosen so that any two nodes share a hub on a shortest way between
/// them. On a large map the lists stop at a radius, so they stay short however far the map extends.
class HubLabels {
    struct Entry {
        NodeId hub;
        Length length;
    };
    /// The way from a node toward a hub. The steps toward one hub lie together.
    struct Step {
        EdgeId edge; ///< None at the hub.
        std::uint32_t next = 0;
    };

public:
    HubLabels() = default;
    HubLabels(const LaneGraph& graph, Query& query);

    /// The length of the shortest walk through the graph, if it is within the radius.
    std::optional<Length> length(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query) const;

    /// That walk itself. Its edges are `query.edges`.
    std::optional<Route> route(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query) const;
    /// Whether a walk of this length is within the radius.
    bool covers(Length way) const { return way < radius_; }

    void prefetch_label(NodeId node, bool start_has_arrived) const {
        if (start_has_arrived) {
            prefetch_ends(label(node).first(std::min<std::size_t>(label(node).size(), 9)));
        } else {
            prefetch(&starts_[node.index]);
        }
    }

private:
    /// Calls `visit(node, entry, way)` for each hub that is less than `bound` from the spot, by way of one of its
    /// exits.
    void each_hub(const LaneGraph& graph, const NavPoint& nav_point, Length bound, const auto& visit) const;
    void add_edges_to_hub(const Entry& entry, Array<EdgeId>& edges) const;
    /// Exact if the result is under `bound`.
    Length shortest_within(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Length bound,
                           Query& query) const;
    /// Nearest hubs first.
    std::span<const Entry> label(NodeId node) const {
        return {entries_.data() + starts_[node.index], entries_.data() + starts_[node.index + 1]};
    }

    Length radius_ = 0;
    Array<std::uint32_t> starts_;
    Array<Entry> entries_;
    Array<std::uint32_t> first_steps_; ///< By entry. Empty on a grid, where A* finds the routes.
    Array<Step> steps_;
};

} // namespace populace::nav

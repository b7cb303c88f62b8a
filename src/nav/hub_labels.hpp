#pragma once

#include "nav/query.hpp"

namespace populace::nav {

/// Gives exact routes over the lane graph, and their lengths, without a search, by pruned landmark labelling.
///
/// Each node has a label, which lists its distance to a few other nodes, its hubs. Those are chosen so that any two
/// nodes share a hub on the shortest way between them. On a large map the labels stop at a radius, so they stay short
/// however far the map extends, and longer walks are left to A*. They describe the graph as it was when `LabelBuilder`
/// began, without locks or one-way links. Lengths are in centimetres.
class HubLabels {
    struct Entry {
        NodeId hub;
        Length length;
    };
    /// One edge of the way from a node toward a hub. The steps toward one hub lie together in memory.
    struct Step {
        EdgeId edge;            ///< None at the hub.
        std::uint32_t next = 0; ///< The index of the following step.
    };

public:
    /// The first and the last node of a walk.
    struct Ends {
        NodeId first;
        NodeId last;
        Length length = 0;
    };

    /// Returns the length of the shortest walk through the graph, or nothing if there is none within the radius.
    std::optional<Length> length(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query) const;
    /// Finds the shortest walk, and stores its edges in `query.edges`. Returns nothing if there is none within the
    /// radius.
    std::optional<Ends> route(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query) const;
    std::size_t entries() const { return entries_.size(); }

    /// Notes in `query.marks` that the goal is at most `way` from the node.
    void mark(NodeId node, Length way, Query& query) const;
    /// Returns the least length from the node to the goal by way of any node that has been marked, or the radius if
    /// that is less.
    Length least_to_marks(NodeId node, const Query& query) const;
    void clear_marks(Query& query) const;

    /// Prefetches a node's label in two calls. The first, with `start_has_arrived` false, fetches where the label
    /// starts, and the second fetches its first entries.
    void prefetch_label(NodeId node, bool start_has_arrived) const {
        if (start_has_arrived) {
            prefetch_ends(label(node).first(std::min<std::size_t>(label(node).size(), 9)));
        } else if (node.index < starts_.size()) {
            prefetch(&starts_[node.index]);
        }
    }

private:
    friend class LabelBuilder;

    /// Calls `visit(node, entry, way)` for each hub that is less than `bound` from the point. `node` is the node by
    /// which the walk leaves the point's edge or floor, and `way` is the length from the point to the hub.
    void each_hub(const LaneGraph& graph, const NavPoint& nav_point, Length bound, const auto& visit) const;
    /// Calls `visit` with each edge that leads from the entry's node to its hub.
    void each_edge_to_hub(const Entry& entry, const auto& visit) const;
    /// Returns the shortest length by way of a hub that is within `bound` of both points. The result is exact if it is
    /// under `bound`.
    Length shortest_within(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Length bound,
                           Query& query) const;
    /// Returns the node's label, nearest hubs first. A node that is newer than the labels has none.
    std::span<const Entry> label(NodeId node) const {
        if (node.index + std::size_t{1} >= starts_.size()) {
            return {};
        }
        return {entries_.data() + starts_[node.index], entries_.data() + starts_[node.index + 1]};
    }

    Length radius_ = 0;
    Array<std::uint32_t> starts_; ///< Where each node's label starts in `entries_`, followed by the total.
    Array<Entry> entries_;
    Array<std::uint32_t> first_steps_; ///< Each entry's first step.
    Array<Step> steps_;
};

} // namespace populace::nav

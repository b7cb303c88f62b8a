// Builds hub labels from a copy of the lane graph, a slice at a time, so that no frame has to pay for all of it.

#pragma once

#include "nav/hub_labels.hpp"

#include <queue>

namespace populace::nav {

/// Work is counted in units of roughly ten nanoseconds.
using Effort = std::int64_t;

class LabelBuilder {
public:
    /// `entries` is about how many the labels will have, or 0 if that is not known.
    LabelBuilder(const LaneGraph& graph, std::size_t entries);

    /// Works until `effort` is used up, and takes from it what it has done. Returns true once the labels are complete.
    bool advance(Effort& effort);
    HubLabels take() { return std::move(labels_); }

private:
    enum class Phase : std::uint8_t { measure, list, rank, label, pack, done };

    struct Found {
        NodeId hub;
        std::uint32_t step = 0;
        Cost cost = 0;
    };
    struct Reached {
        Cost cost = infinite_cost;
        EdgeId through;
        NodeId before;
    };
    template <class Item> using Heap = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

    std::span<const Link> links(NodeId node) const {
        return {links_.data() + first_links_[node.index], links_.data() + first_links_[node.index + 1]};
    }
    /// Begins a Dijkstra search from the node.
    void start_from(NodeId node);
    /// Returns the nearest node that the search has not returned yet, or none if there is none within `limit`.
    NodeId next_within(Cost limit);
    void relax_links(NodeId node);

    // Each of these takes one step of its phase, and returns the effort of that.
    Effort measure();
    Effort list();
    void reserve(auto& table, std::size_t count) const;
    Effort rank();
    Effort label();
    Effort pack();
    void end_phase();

    Array<std::uint32_t> first_links_;
    Array<Link> links_;
    bool is_small_;
    std::size_t entries_;
    Phase phase_ = Phase::measure;
    std::size_t done_ = 0; ///< The steps of this phase so far.

    Table<NodeId, Reached> reached_;
    std::vector<NodeId> touched_;
    Heap<std::pair<Cost, NodeId>> heap_;
    std::vector<Length> radii_;

    Table<NodeId, std::vector<NodeId>> neighbours_;
    Table<NodeId, std::uint32_t>
        depths_; ///< How many levels of removals lie beneath each node; `removed` once it has gone.
    Heap<std::pair<std::size_t, NodeId>> ranking_;
    std::vector<NodeId> order_; ///< The hubs that are still to come, the most important last.
    std::vector<NodeId> merged_;

    Table<NodeId, std::vector<Found>> found_;
    Table<NodeId, Cost> marks_;
    NodeId hub_;
    HubLabels labels_;
};

} // namespace populace::nav

#pragma once

#include "space/search.hpp"

namespace populace {

/// Exact route lengths without a search, by pruned landmark labelling.
///
/// Each node lists its distance to a few hubs, chosen so that any two nodes share a hub on a shortest way between
/// them. On a large map the lists stop at a radius, so they stay short however far the map extends.
class HubLabels {
    struct Entry {
        NodeId hub;
        Length length;
    };

public:
    HubLabels() = default;
    HubLabels(const LaneGraph& graph, Search& search);

    /// The length of the shortest walk through the graph, if it is within the radius.
    std::optional<Length> length(const LaneGraph& graph, const Spot& from, const Spot& to, Search& search) const;

    void prefetch_label(NodeId node, bool start_has_arrived) const {
        if (start_has_arrived) {
            prefetch_ends(label(node).first(std::min<std::size_t>(label(node).size(), 9)));
        } else {
            prefetch(&starts_[node.index]);
        }
    }

private:
    /// Exact if the result is under `bound`.
    Length shortest_within(const LaneGraph& graph, const Spot& from, const Spot& to, Length bound,
                           Search& search) const;
    /// Nearest hubs first.
    std::span<const Entry> label(NodeId node) const {
        return {entries_.data() + starts_[node.index], entries_.data() + starts_[node.index + 1]};
    }

    Length radius_ = 0;
    Array<std::uint32_t> starts_;
    Array<Entry> entries_;
};

} // namespace populace

#pragma once

#include "space/hub_labels.hpp"
#include "space/nearby.hpp"

namespace populace {

/// The map, prepared for answering "how far", "which way" and "what is near".
class Space {
public:
    /// Without `inhabited` it skips the tables that only choices need.
    Space(const Map& map, bool inhabited, Report& report);

    const LaneGraph& graph() const { return graph_; }
    const Nearby& nearby() const { return nearby_; }
    const Spot& spot(PlaceId place) const { return spots_[place]; }
    /// For a stance at a place.
    Spot spot(Stance stance) const;

    /// Of the shortest walk, or `unreachable`.
    Length length(const Spot& from, const Spot& to, Search& search) const;

    /// Measuring from a place reads a chain of tables. Each hint needs the one before it to have arrived.
    void prefetch_edge(PlaceId place) const {
        if (const EdgeId edge = spots_[place].edge) {
            prefetch(&graph_.edges()[edge]);
        }
    }
    void prefetch_labels(PlaceId place) const {
        if (const EdgeId edge = spots_[place].edge) {
            labels_.prefetch_label(graph_.edges()[edge].a);
            labels_.prefetch_label(graph_.edges()[edge].b);
        }
    }

private:
    void warn_of_islands(Report& report) const;

    const Map* map_;
    LaneGraph graph_;
    Table<PlaceId, Spot> spots_;
    HubLabels labels_;
    Nearby nearby_;
};

} // namespace populace

#pragma once

#include "space/doorways.hpp"
#include "space/hub_labels.hpp"
#include "space/nearby.hpp"

namespace populace {

/// The map, prepared for answering "how far", "which way" and "what is near".
class Space {
public:
    /// Without `inhabited` it skips the tables that only choices need.
    Space(const Map& map, bool inhabited, Report& report);

    /// After the map's places have changed, but not its lanes or doors.
    void find_places(Report& report);

    void close_off(const Bounds& box, bool closed) { graph_.close_off(box, closed); }

    const LaneGraph& graph() const { return graph_; }
    const Nearby& nearby() const { return nearby_; }
    const Doorways& doorways() const { return doorways_; }
    const Spot& spot(PlaceId place) const { return spots_[place]; }
    /// For a stance at a place.
    Spot spot(Stance stance) const;

    /// Asks for what that reads.
    void prefetch_for_spot(PlaceId place) const {
        prefetch_ends(std::as_bytes(std::span(&spots_[place], 1)));
        prefetch(&map_->admissions[place]);
        prefetch(&map_->places[place].bounds);
    }

    /// Of the shortest walk, or `unreachable`.
    Length length(const Spot& from, const Spot& to, Search& search) const;
    /// Likewise for one person, given the length without locks.
    Length length_past_locks(const Spot& from, const Spot& to, Length unlocked, const Walker& walker,
                             Search& search) const;

    /// The shortest walk, whose edges are `search.edges`. A walker goes round the doors that bar them or, if there is
    /// no such way, through those: someone who loses their key on the way still arrives.
    std::optional<Route> route(const Spot& from, const Spot& to, Search& search, const Walker* walker = nullptr) const;
    /// Leaves the legs of that walk in `search.legs`, which is empty if there is none.
    void trace(const Spot& from, const Spot& to, Search& search, const Walker* walker = nullptr) const;
    /// Whether `route` has to search for a walk of this length, which takes many times as long.
    bool needs_search(Length way) const { return graph_.is_walled(outdoors) || !labels_.covers(way); }

    /// Measuring from a place reads a chain of tables. Each step needs the one before it to have arrived.
    static constexpr std::size_t prefetch_steps = 4;
    void prefetch_for_length(PlaceId place, std::size_t step) const {
        if (step == 0) {
            prefetch(&spots_[place]);
        } else if (const EdgeId edge = spots_[place].edge; edge && step == 1) {
            prefetch(&graph_.edges()[edge]);
        } else if (edge && !graph_.has_closures()) {
            labels_.prefetch_label(graph_.edges()[edge].a, step == 3);
            labels_.prefetch_label(graph_.edges()[edge].b, step == 3);
        }
    }

private:
    std::optional<Route> open_route(const Spot& from, const Spot& to, Search& search) const;
    void warn_of_islands(Report& report) const;

    const Map* map_;
    LaneGraph graph_;
    Doorways doorways_;
    bool inhabited_;
    Table<PlaceId, Spot> spots_;
    HubLabels labels_;
    Nearby nearby_;
};

} // namespace populace

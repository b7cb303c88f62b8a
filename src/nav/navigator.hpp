#pragma once

#include "nav/doorways.hpp"
#include "nav/hub_labels.hpp"
#include "nav/surface.hpp"

namespace populace::nav {

/// The map, prepared for answering "how far", "which way" and "what is near".
class Navigator {
public:
    /// Without `inhabited` it skips the tables that only choices need.
    Navigator(const Map& map, bool inhabited, Report& report);

    /// After the map's places have changed, but not its lanes or doors.
    void find_places(Report& report);

    void close_off(const Bounds& box, bool closed) { surface_.graph_.close_off(box, closed); }

    const Map& map() const { return *map_; }
    const Surface& surface() const { return surface_; }
    const Nearby& nearby() const { return nearby_; }
    /// Working room for one thread's questions. It must be made again whenever the navigator is.
    Query make_query() const { return Query(graph()); }
    const NavPoint& nav_point(PlaceId place) const { return nav_points_[place]; }
    /// For a stance at a place.
    NavPoint nav_point(Location location) const;
    /// The same as `nav_point(location).point`, without the search for the nearest edge.
    Point point(Location location) const;

    /// Asks for what that reads.
    void prefetch_for_nav_point(PlaceId place) const {
        prefetch_ends(std::as_bytes(std::span(&nav_points_[place], 1)));
        prefetch(&map_->admissions[place]);
        prefetch(&map_->places[place].bounds);
    }

    /// Of the shortest walk, or `unreachable`.
    Length length(const NavPoint& from, const NavPoint& to, Query& query) const;
    /// Likewise for one person, given the length without locks.
    Length length_past_locks(const NavPoint& from, const NavPoint& to, Length unlocked, const Walker& walker,
                             Query& query) const;

    /// The shortest walk, whose edges are `query.edges`. A walker goes round the doors that bar them or, if there is
    /// no such way, through those: someone who loses their key on the way still arrives.
    std::optional<Route> route(const NavPoint& from, const NavPoint& to, Query& query,
                               const Walker* walker = nullptr) const;
    /// Leaves the legs of that walk in `query.legs`, which is empty if there is none.
    void trace(const NavPoint& from, const NavPoint& to, Query& query, const Walker* walker = nullptr) const;
    /// As `trace`, for a person's trip. It uses the route that `query` keeps for them, if it has one.
    void trace_trip(PersonId id, const KeptRoutes::Key& trip, Query& query, const Walker* walker) const;
    /// The point at a share of the way along a person's trip, or its start if there is no way. With `keep`, the route
    /// stays in `query`, so that asking again costs little.
    NavPoint point_on_trip(PersonId id, const KeptRoutes::Key& trip, double share, bool keep, Query& query,
                           const Walker* walker) const;

    /// Whether a door that every walk between the two points must pass is locked against the walker.
    bool is_locked_out(const NavPoint& from, const NavPoint& to, const Walker& walker) const {
        return doorways_.cuts_off(graph(), from, to, walker);
    }
    /// False only if every way into the second area is locked against the walker.
    bool may_enter(AreaId from, AreaId to, const Walker& walker) const { return doorways_.may_enter(from, to, walker); }
    bool has_door_within(const NavPoint& nav_point, double metres) const {
        return doorways_.has_door_within(nav_point, metres);
    }

    /// No walk is shorter than this times the straight distance in metres.
    double least_length_per_metre() const { return graph().least_length_per_metre(); }
    /// Whether `route` has to search for a walk of this length, which takes many times as long.
    bool needs_search(Length way) const { return graph().is_walled(outdoors) || !labels_.covers(way); }

    /// Measuring from a place reads a chain of tables. Each step needs the one before it to have arrived.
    static constexpr std::size_t prefetch_steps = 4;
    void prefetch_for_length(PlaceId place, std::size_t step) const {
        if (step == 0) {
            prefetch(&nav_points_[place]);
        } else if (const EdgeId edge = nav_points_[place].edge; edge && step == 1) {
            prefetch(&graph().edges()[edge]);
        } else if (edge && !graph().has_closures()) {
            labels_.prefetch_label(graph().edges()[edge].a, step == 3);
            labels_.prefetch_label(graph().edges()[edge].b, step == 3);
        }
    }

private:
    const LaneGraph& graph() const { return surface_.graph_; }
    std::optional<Route> open_route(const NavPoint& from, const NavPoint& to, Query& query) const;
    void warn_of_islands(Report& report) const;

    const Map* map_;
    Surface surface_;
    Doorways doorways_;
    bool inhabited_;
    Table<PlaceId, NavPoint> nav_points_;
    HubLabels labels_;
    Nearby nearby_;
};

} // namespace populace::nav

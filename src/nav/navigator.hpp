#pragma once

#include "nav/doorways.hpp"
#include "nav/hub_labels.hpp"
#include "nav/surface.hpp"

namespace populace::nav {

/// Answers the simulation's questions about walks on the map: "how far", "which way" and "what is near".
///
/// The world builds one at load, and again when the game edits lanes, doors or cells. Its const functions may run on
/// many threads at once, each with its own `Query` as working room. Lengths are in centimetres. A `Walker` is a person
/// whom locked doors may bar; without one, every door is open.
class Navigator {
public:
    /// The map must outlive the navigator. If `inhabited` is false, the tables that only choices need (hub labels and
    /// nearest places) are not built.
    Navigator(const Map& map, bool inhabited, Report& report);

    /// Attaches the places to the graph again, and rebuilds the tables of nearest places. This is enough after the
    /// map's places have changed, but not after its lanes or doors have.
    void find_places(Report& report);

    /// Closes the ways through a box of cells where a building stands, or reopens them if `closed` is false.
    void close_off(const Bounds& box, bool closed) { surface_.graph_.close_off(box, closed); }

    const Map& map() const { return *map_; }
    const Surface& surface() const { return surface_; }
    const Nearby& nearby() const { return nearby_; }
    /// Returns working room for one thread's questions. It must be made again whenever the navigator is.
    Query make_query() const { return Query(graph()); }
    const NavPoint& nav_point(PlaceId place) const { return nav_points_[place]; }
    /// Returns the nav point of someone who stands at that location, which must have a place.
    NavPoint nav_point(Location location) const;
    /// Returns the same as `nav_point(location).point`, without the search for the nearest edge.
    Point point(Location location) const;

    /// Prefetches the memory that `nav_point` and `point` read for a location at the place.
    void prefetch_for_nav_point(PlaceId place) const {
        prefetch_ends(std::as_bytes(std::span(&nav_points_[place], 1)));
        prefetch(&map_->admissions[place]);
        prefetch(&map_->places[place].bounds);
    }

    /// Returns the length of the shortest walk with every door open, or `unreachable`.
    Length length(const NavPoint& from, const NavPoint& to, Query& query) const;
    /// Returns the length of the shortest walk that avoids the doors locked against the walker, or `unreachable`.
    /// `unlocked` is what `length` returns for the same points.
    Length length_past_locks(const NavPoint& from, const NavPoint& to, Length unlocked, const Walker& walker,
                             Query& query) const;

    /// Returns the shortest walk, if there is any. Its edges are stored in `query.edges`. A walker goes round the doors
    /// that bar them or, if there is no way round, through them: someone who loses their key on the way still arrives.
    std::optional<Route> route(const NavPoint& from, const NavPoint& to, Query& query,
                               const Walker* walker = nullptr) const;
    /// Puts the straight legs of the walk that `route` finds in `query.legs`, which is left empty if there is no walk.
    void trace(const NavPoint& from, const NavPoint& to, Query& query, const Walker* walker = nullptr) const;
    /// As `trace`, for a person's trip. It uses the route that `query` has cached for the person, if there is one.
    void trace_trip(PersonId id, const KeptRoutes::Key& trip, Query& query, const Walker* walker) const;
    /// Returns the point at `share` (0 to 1) of the way along a person's trip, or the trip's start if there is no way.
    /// With `keep`, the route is cached in `query`, so that asking again costs little.
    NavPoint point_on_trip(PersonId id, const KeptRoutes::Key& trip, double share, bool keep, Query& query,
                           const Walker* walker) const;

    /// Returns whether a door that every walk between the two points must pass is locked against the walker.
    bool is_locked_out(const NavPoint& from, const NavPoint& to, const Walker& walker) const {
        return doorways_.cuts_off(graph(), from, to, walker);
    }
    /// Returns false only if every way into the area `to` is locked against the walker. True is no guarantee.
    bool may_enter(AreaId from, AreaId to, const Walker& walker) const { return doorways_.may_enter(from, to, walker); }
    /// Returns whether a door of the point's area is less than that many metres away, in a straight line.
    bool has_door_within(const NavPoint& nav_point, double metres) const {
        return doorways_.has_door_within(nav_point, metres);
    }

    /// Returns a factor for lower bounds: no walk is shorter than this times the straight distance in metres.
    double least_length_per_metre() const { return graph().least_length_per_metre(); }
    /// Returns whether `route` needs A* for a walk of this length, which is many times slower than the hub labels.
    bool needs_search(Length way) const { return graph().is_walled(outdoors) || !labels_.covers(way); }

    /// Measuring a walk from a place reads a chain of this many tables, each found through the one before.
    static constexpr std::size_t prefetch_steps = 4;
    /// Prefetches one table of that chain. Call it with each `step` in order, leaving time for the memory to arrive.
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

#pragma once

#include "nav/corners.hpp"
#include "nav/nearest_table.hpp"
#include "nav/place_points.hpp"
#include "nav/router.hpp"
#include "nav/walls.hpp"

namespace populace::nav {

/// Answers the simulation's questions about walks on the map: "how far", "which way" and "what is near".
///
/// The world builds one at load, and tells it of each edit to the map. Its const functions may run on many threads at
/// once, each with its own `Query` as working room. Lengths are in centimetres. A `Walker` is a person whom locks may
/// bar, or who may be too wide for a gap; without one, every door is open and the body is the narrowest.
class Navigator {
public:
    /// The map must outlive the navigator. `radii` are those of the world's bodies. If `inhabited` is false, the tables
    /// that only choices need (hub labels and nearest places) are not built.
    Navigator(const Map& map, std::span<const float> radii, bool inhabited, Report& report);
    Navigator(const Navigator&) = delete;
    Navigator(Navigator&&) = delete;
    Navigator& operator=(const Navigator&) = delete;
    Navigator& operator=(Navigator&&) = delete;
    ~Navigator() = default;

    const Map& map() const { return *ground().map; }
    const Ground& ground() const { return builder_.ground(); }
    Surface surface() const { return Surface(ground()); }
    Walls walls() const { return Walls(ground()); }
    const Router& router() const { return router_; }
    const Nearby& nearby() const { return nearby_; }

    std::span<const NavPoint> nav_points() const { return places_.all(); }
    const NavPoint& nav_point(PlaceId place) const { return places_.all()[place]; }
    /// Returns the nav point of someone who stands at that location, which must have a place.
    NavPoint nav_point(Location location) const { return places_.at(location); }
    /// Returns the same as `nav_point(location).point`, but more quickly.
    Point point(Location location) const { return places_.point_at(location); }

    /// Returns the length of the shortest walk with every door open, or `unreachable`.
    Length length(const NavPoint& from, const NavPoint& to, Query& query) const {
        return router_.length(from, to, query);
    }
    /// Returns the nearest place of the kind if `position` is 0, the second nearest if it is 1, and so on below
    /// `Nearby::count`. The result has no place if there are not that many. Of two as near, the lesser id comes first.
    Reach nearest(PlaceId from, KindId kind, std::size_t position, Query& query) const {
        return table_.is_settled() ? table_.at(from, nearby_.column_of(kind), position)
                                   : find_nearest(from, kind, position, query);
    }

    /// Puts the route of a person's trip in `query.route`. It uses the one that `query` has cached, if there is one.
    void trace_trip(PersonId id, const KeptRoutes::Key& trip, Query& query, const Walker* walker) const;
    /// Returns the point at `share` (0 to 1) of the way along a person's trip, or the trip's start if there is no way.
    /// With `keep`, the route is cached in `query`, so that asking again costs little.
    NavPoint point_on_trip(PersonId id, const KeptRoutes::Key& trip, double share, bool keep, Query& query,
                           const Walker* walker) const;
    /// Returns about how many times as much work it is to trace a trip of this length as a short one along lanes. It
    /// goes only by the map, and not by what is cached, so a budget may count with it.
    std::size_t effort_of(bool on_surface, Length way) const;

    /// Measuring a walk from a place reads a chain of this many tables, each found through the one before.
    static constexpr std::size_t prefetch_steps = 4;
    /// Prefetches one table of that chain. Call it with each `step` in order, leaving time for the memory to arrive.
    void prefetch_for_length(PlaceId place, std::size_t step) const {
        const NavPoint& own = nav_point(place);
        if (step == 0) {
            prefetch(&own);
        } else if (own.has_lane() && step == 1) {
            prefetch(&ground().graph.edge_of(own));
        } else if (own.has_lane()) {
            router_.lanes().labels().prefetch_label(ground().graph.edge_of(own).a, step == 3);
            router_.lanes().labels().prefetch_label(ground().graph.edge_of(own).b, step == 3);
        }
    }
    /// Prefetches the memory that `nav_point` and `point` read for a location at the place.
    void prefetch_for_nav_point(PlaceId place) const {
        prefetch(&nav_point(place));
        prefetch(&map().admissions[place]);
        prefetch(&map().places[place].bounds);
    }
    /// Returns the nearest place of each sought kind, for prefetching only. It may be empty or out of date.
    std::span<const Reach> likely_nearest(PlaceId from) const { return table_.row(from); }

    // Edits. Each `Query` has to be renewed after one.

    /// It lasts until the next edit.
    struct Edited {
        const GroundChanges& changes;
        std::span<const PlacePoints::Moved> moved;
    };
    /// Follows an edit of the map's lanes, doors, tiles, cells or areas.
    Edited edit_ground(const GroundEdit& edit);
    /// Follows an edit of those places, which are sorted.
    void edit_places(std::span<const PlaceId> places);
    /// Call this when the map has got its first lock.
    void edit_locks();
    /// Prepares for searches for a body of that radius.
    void add_radius(float radius) { builder_.add_layer_for(radius); }
    bool needs_tending() const {
        return router_.lanes().needs_tending() || table_.needs_tending() ||
               ground().dead_ends.needs_tending(ground().mesh);
    }
    /// Spends about a quarter of a millisecond on bringing the tables up to date with the edits. It changes no answer.
    void tend(Query& query);

private:
    Reach find_nearest(PlaceId from, KindId kind, std::size_t position, Query& query) const;
    /// Returns the `count` nearest members of the tree, by going down it and measuring.
    Shortlist search_nearest(PlaceId from, const Nearby::Tree& tree, std::size_t count, Query& query) const;
    /// Tells the trees and the table of places that have come, moved or gone, each with its way before, if it had one.
    void refile(std::span<const PlacePoints::Moved> moved);
    /// Tells the table which of its answers the edit may have changed.
    void doubt_nearest(const Edited& edited);
    void warn_of_islands(Report& report) const;

    GroundBuilder builder_;
    bool inhabited_;
    Router router_;
    PlacePoints places_;
    Nearby nearby_;
    NearestTable table_;
};

} // namespace populace::nav

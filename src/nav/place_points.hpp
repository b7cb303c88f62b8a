// Where each place meets the ground, and where someone stands who is at a location within one.

#pragma once

#include "model/location.hpp"
#include "nav/ground_builder.hpp"
#include "nav/surface.hpp"

namespace populace::nav {

class PlacePoints {
public:
    /// A place whose way onto the ground has changed, and what that way was.
    struct Moved {
        PlaceId place;
        NavPoint before;
    };

    explicit PlacePoints(const Ground& ground);

    const Table<PlaceId, NavPoint>& all() const { return points_; }
    /// Returns the nav point of someone who stands at that location, which must have a place.
    NavPoint at(Location location) const {
        return ground_->map->admissions[location.place].bounded ? within_bounds(location) : points_[location.place];
    }
    /// Returns the same as `at(location).point`, but more quickly on level ground without walls.
    Point point_at(Location location) const {
        if (!ground_->map->admissions[location.place].bounded) {
            return points_[location.place].point;
        }
        return is_level_ ? as_written(location) : within_bounds(location).point;
    }

    /// Snaps a place that is new or has changed.
    void snap(PlaceId place);
    /// Snaps again the places that the edit may have affected, and returns in order those whose ways or spots may have
    /// changed.
    /// The result lasts until the next call.
    std::span<const Moved> follow(const GroundChanges& changes);

private:
    static constexpr std::size_t block_size = 64;

    /// The bounds of a place among solids and lanes, or in a `[town]`, are cut into this many plots a side. Finding a
    /// spot's way through the solids, or its lane among so many, takes long, so it is done once for each plot.
    static constexpr std::size_t plots_a_side = 8;
    struct Plot {
        NavPoint middle;
        Vector reach; ///< How far from the middle a spot may lie, and still have the same way onto the lanes.
    };
    using Plots = std::array<Plot, plots_a_side * plots_a_side>;

    std::optional<Plot> plot_at(Point middle, Vector reach, const NavPoint& place) const;
    void lay_plots(PlaceId place);
    NavPoint on_plot(Location location, const Plots& plots) const;
    /// Returns the point that the place's bounds or slot give, without regard to the ground.
    Point as_written(Location location) const;
    NavPoint within_bounds(Location location) const;
    NavPoint on_lanes(Point point, const NavPoint& middle, bool follows_slope) const;
    NavPoint on_surface(Location location) const;
    /// Returns the box within which an edit may change the place's way onto the ground.
    Bounds reach_of(PlaceId place) const;
    void note_if_level();

    const Ground* ground_;
    Table<PlaceId, NavPoint> points_;
    Array<PlaceId> plotted_; ///< The places that have plots, in order.
    Array<Plots> plots_;     ///< One for each of `plotted_`.
    Array<Bounds> blocks_;   ///< Round `reach_of` each run of `block_size` places. They only ever grow.
    bool is_level_ = false;
    std::vector<Moved> moved_;
};

} // namespace populace::nav

// Finds whole walks, by the cheapest method that will do. Lengths are in centimetres.

#pragma once

#include "nav/doorways.hpp"
#include "nav/lane_router.hpp"
#include "nav/search.hpp"

namespace populace::nav {

/// A walk is first found with every door open and for the narrowest body. It is searched for again for a particular
/// `Walker` only if a lock may be in their way, or if they are wider.
class Router {
public:
    /// `radius` is that of the narrowest body, for which the grid must have a layer.
    Router(const Ground& ground, float radius, bool uses_labels)
        : ground_(&ground), radius_(radius), lanes_(ground, uses_labels), doorways_(ground) {}

    LaneRouter& lanes() { return lanes_; }
    const LaneRouter& lanes() const { return lanes_; }
    const Doorways& doorways() const { return doorways_; }
    /// Call this after the ground has changed, or the map has got its first lock.
    void renew_doorways() { doorways_ = Doorways(*ground_); }
    float usual_radius() const { return radius_; }
    /// Returns whether a body of that radius may be too wide for a way that the narrowest can take.
    bool is_wide(float radius) const {
        return ground_->has_surface && radius > radius_ &&
               (radius > ground_->least_clearance + 0.01F ||
                (!ground_->layers.empty() && &ground_->layer_for(radius) != &ground_->layer_for(radius_)));
    }

    /// Returns the radius to search with for that walker, or for nobody in particular.
    float radius_of(const Walker* walker) const {
        return walker != nullptr && is_wide(walker->radius()) ? walker->radius() : radius_;
    }

    Length length(const NavPoint& from, const NavPoint& to, Query& query) const {
        if (const Length direct = LaneGraph::direct(from, to); direct != unreachable) {
            return direct;
        }
        ++query.work.lengths;
        return ground_->has_surface ? length_on_surface(from, to, radius_, query) : lanes_.length(from, to, query);
    }
    /// Returns the length of the walker's own shortest walk. `open` is what `length` returns for the same points.
    Length length_for(const NavPoint& from, const NavPoint& to, Length open, const Walker& walker, Query& query) const;

    /// Puts the shortest walk under those rules in `query.route`, which is left empty if there is none.
    void trace(const NavPoint& from, const NavPoint& to, const SearchRules& rules, Query& query) const;
    /// As `trace`, but someone who is locked out goes through the lock. One who loses their key on the way still
    /// arrives.
    void trace_for(const NavPoint& from, const NavPoint& to, const Walker* walker, Query& query) const;

private:
    /// Returns whether a way along the lanes is so short that people do not look for one across the cells or polygons.
    bool keeps_to_lanes(const NavPoint& from, const NavPoint& to, Length way, Query& query) const;
    Length length_on_surface(const NavPoint& from, const NavPoint& to, float radius, Query& query) const;
    /// Adds a walk within the tiles so far to the route, and returns false if there is none.
    bool add_walk(const NavPoint& from, const NavPoint& to, const SearchRules& rules, Query& query,
                  RouteBuilder& route) const;
    /// Adds a walk that leaves the tiles so far, goes straight across uncharted land, and may come back to them.
    bool add_journey(const NavPoint& from, const NavPoint& to, const SearchRules& rules, Query& query,
                     RouteBuilder& route) const;

    const Ground* ground_;
    float radius_;
    LaneRouter lanes_;
    Doorways doorways_;
};

} // namespace populace::nav

#pragma once

#include "nav/route.hpp"
#include "nav/walker.hpp"

namespace populace::nav {

/// Tells the navigator whether locked doors affect a walk, without a search and without looking at every door. Its
/// tables do not depend on which doors are locked, so they last until the ground changes. A map without locks has none.
///
/// The doors cut the ground into zones, which a spanning forest joins again. Most doors, such as a house's
/// only one, are the sole way between their two sides, and a walk must pass those on its path through the forest. The
/// other doors lie on loops, and only a walk's route tells whether it passes one of those.
class Doorways {
public:
    Doorways() = default;
    explicit Doorways(const Ground& ground);

    /// Returns whether the walker is barred by a door that every walk between the two points has to pass.
    bool cuts_off(const NavPoint& from, const NavPoint& to, const Walker& walker) const;
    /// Returns whether a door on a loop might force the walker to go round. It returns false only if no such door bars
    /// them on any walk that is at most `way` centimetres long.
    bool may_divert(const NavPoint& from, const NavPoint& to, Length way, const Walker& walker) const;
    /// Returns false only if every way into the area `to` is barred to the walker. True is no guarantee.
    bool may_enter(AreaId from, AreaId to, const Walker& walker) const;

private:
    /// A part of the ground that can be walked without passing a door. A root of the forest is its own parent.
    struct Zone {
        std::uint32_t parent = 0;
        std::uint32_t depth = 0;
        std::uint32_t door = 0;     ///< The door that leads to the parent.
        bool is_inner_side = false; ///< The zone is on that door's second side.
        bool on_loop = false;       ///< There is another way to the parent.
    };
    /// One of the two sides of a door.
    struct Side {
        AreaId area;
        std::uint32_t door = 0;
    };

    void join_zones();
    /// Calls `visit(zone, leaving)` for each door on the forest's path between two zones. `zone` is the child among the
    /// door's two zones, and `leaving` is true if the path goes from that zone to its parent.
    static void each_between(auto& zones, std::uint32_t from, std::uint32_t to, const auto& visit);

    const Ground* ground_ = nullptr;
    Array<Zone> zones_;               ///< By the numbers that `Zones` gives them.
    Array<std::uint32_t> loop_doors_; ///< The doors that there is a way round.
    Array<Side> sides_;               ///< Sorted by area.
};

/// Returns whether any door or terrain along the route bars the walker.
bool is_barred(const Ground& ground, const Walker& walker, Route route);

} // namespace populace::nav

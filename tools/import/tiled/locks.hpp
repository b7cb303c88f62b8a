// Works out what lies behind a Tiled map's locked doors, and who can get there.
#pragma once

#include "import/tiled/ground.hpp"
#include "import/tiled/plan.hpp"

#include <functional>

namespace populace::tools::tiled {

/// The regions of a grid, and the doors with locks that lead from the common ground to the others.
class Locks {
public:
    /// Turns each link that leads further from the common ground so that `to` is its inner end, and marks it.
    Locks(const Grid& grid, const Ground& common, std::vector<Link>& links);

    /// Returns whether a lock keeps those who have no key from the place. One with hours does so only for a home.
    bool bars(const Place& place) const;
    /// Returns whether the person's keys take them from the common ground to the place.
    bool admits(const Thing& person, const std::string& role, const Place& place) const;

private:
    /// For each region that is reached, the fewest doors on the way from the common ground.
    using Depths = std::map<std::size_t, std::size_t>;

    Depths reach(const std::function<bool(const Thing& door)>& opens) const;
    std::size_t region_at(Point point) const { return regions_[grid_->cell_nearest(point)]; }

    const Grid* grid_;
    std::vector<std::size_t> regions_;
    std::size_t common_;
    std::multimap<std::size_t, std::pair<std::size_t, const Thing*>> doors_; ///< From each region, to which, and how.
    Depths never_locked_;
    Depths sometimes_open_;
};

/// Marks and lists the places that locks bar. A building's kinds get `locked_` before them, since homes and jobs are
/// dealt out by kind.
void set_aside_locked_places(const Locks& locks, Plan& plan);
/// Returns whether the place is of the kind, or was before it was set aside.
bool is_of_kind(const Place& place, const std::string& kind);
/// Returns the items of a door's `key`.
std::vector<Property> keys_of(const Thing& door);
/// Returns a door's `locked` as true or false, or nothing if it has none or gives hours.
std::optional<bool> locked_flag(const Thing& door);

} // namespace populace::tools::tiled

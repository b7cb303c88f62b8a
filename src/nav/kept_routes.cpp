// `KeptRoutes` caches one route for each unseen walker who may be near an observer, so that the navigator can find
// their position repeatedly without a search. The points of all routes share one pool. Dropping a route leaves its
// points there, and the pool is compacted when it fills, so that play seldom allocates.

#include "nav/kept_routes.hpp"

namespace populace::nav {

void KeptRoutes::reserve(std::size_t people) {
    constexpr std::size_t usual_walkers = 8192;
    constexpr std::size_t usual_points = 48;
    const std::size_t walkers = std::min(people, usual_walkers);
    rows_.resize(std::max(rows_.size(), people), no_row);
    reserve_for_play(kept_, walkers);
    reserve_for_play(points_, walkers * usual_points);
    reserve_for_play(spare_, walkers * usual_points);
}

void KeptRoutes::keep(PersonId id, const Key& key, Route route) {
    drop(id);
    make_room_for(route.size());
    rows_.resize(std::max<std::size_t>(rows_.size(), id.index + 1), no_row);
    rows_[id] = static_cast<std::uint32_t>(kept_.size());
    kept_.push_back({key, static_cast<std::uint32_t>(points_.size()), static_cast<std::uint32_t>(route.size()), id});
    points_.insert(points_.end(), route.begin(), route.end());
}

void KeptRoutes::drop(PersonId id) {
    if (!has(id)) {
        return;
    }
    const std::uint32_t row = rows_[id];
    kept_[row] = kept_.back();
    rows_[kept_[row].person] = row;
    rows_[id] = no_row;
    kept_.pop_back();
}

void KeptRoutes::clear() {
    for (const Kept& kept : kept_) {
        rows_[kept.person] = no_row;
    }
    kept_.clear();
    points_.clear();
}

/// If that many more points do not fit in the pool, compacts the points that are still in use, and leaves at least as
/// much room again.
void KeptRoutes::make_room_for(std::size_t points) {
    if (points_.size() + points <= points_.capacity()) {
        return;
    }
    std::size_t wanted = points;
    for (const Kept& kept : kept_) {
        wanted += kept.count;
    }
    spare_.clear();
    reserve_for_play(spare_, 2 * wanted > points_.capacity() ? 4 * wanted : points_.capacity());
    for (Kept& kept : kept_) {
        const Route own = route_of(kept);
        kept.begin = static_cast<std::uint32_t>(spare_.size());
        spare_.insert(spare_.end(), own.begin(), own.end());
    }
    std::swap(points_, spare_);
}

} // namespace populace::nav

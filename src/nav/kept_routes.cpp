// `KeptRoutes` caches one route for each unseen walker who may be near an observer, so that the navigator can find
// their position repeatedly without a search. The edges of all routes share one pool. Dropping a route leaves its edges
// there, and the pool is compacted when it fills, so that play seldom allocates.

#include "nav/kept_routes.hpp"

namespace populace::nav {

void KeptRoutes::reserve(std::size_t people) {
    constexpr std::size_t usual_walkers = 8192;
    constexpr std::size_t usual_edges = 128;
    const std::size_t walkers = std::min(people, usual_walkers);
    rows_.resize(std::max(rows_.size(), people), no_row);
    reserve_for_play(kept_, walkers);
    reserve_for_play(edges_, walkers * usual_edges);
    reserve_for_play(spare_, walkers * usual_edges);
}

KeptRoutes::Kept& KeptRoutes::keep(const LaneGraph& graph, PersonId id, const Key& key,
                                   const std::optional<Route>& route) {
    drop(id);
    const Route way = route.value_or(Route{});
    make_room_for(way.edges.size());
    rows_.resize(std::max<std::size_t>(rows_.size(), id.index + 1), no_row);
    rows_[id] = static_cast<std::uint32_t>(kept_.size());
    kept_.push_back({key, route.has_value(), way.first, way.last, static_cast<std::uint32_t>(edges_.size()),
                     static_cast<std::uint32_t>(way.edges.size()), route ? RouteCursor(graph, way) : RouteCursor(),
                     id});
    edges_.insert(edges_.end(), way.edges.begin(), way.edges.end());
    return kept_.back();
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
    edges_.clear();
}

/// If that many more edges do not fit in the pool, compacts the edges that are still in use, and leaves at least as
/// much room again.
void KeptRoutes::make_room_for(std::size_t edges) {
    if (edges_.size() + edges <= edges_.capacity()) {
        return;
    }
    std::size_t wanted = edges;
    for (const Kept& kept : kept_) {
        wanted += kept.count;
    }
    spare_.clear();
    reserve_for_play(spare_, 2 * wanted > edges_.capacity() ? 4 * wanted : edges_.capacity());
    for (Kept& kept : kept_) {
        const std::span<const EdgeId> own = route_of(kept).edges;
        kept.begin = static_cast<std::uint32_t>(spare_.size());
        spare_.insert(spare_.end(), own.begin(), own.end());
    }
    std::swap(edges_, spare_);
}

} // namespace populace::nav

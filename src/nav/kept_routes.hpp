#pragma once

#include "nav/route.hpp"

namespace populace::nav {

/// Caches the routes of the unseen walkers who may be near an observer, one route for each person. The navigator is
/// asked for those people's positions again and again. The cache holds only what a search would find again, so it
/// changes no outcome.
class KeptRoutes {
public:
    /// Everything besides the map that decides which way a trip goes.
    struct Key {
        NavPoint from;
        NavPoint to;
        GameTime set_out{}; ///< This and the next two fields matter only on a map with locks.
        ArchetypeId archetype{};
        std::uint64_t items = 0; ///< A digest of which items the walker holds.
        bool operator==(const Key&) const = default;
    };

    /// One cached route. `first` and `last` are its nodes, as in `Route`.
    struct Kept {
        Key key;
        bool found = false; ///< Whether there is a way at all.
        NodeId first;
        NodeId last;
        std::uint32_t begin = 0; ///< Where the route's edges start in `edges_`.
        std::uint32_t count = 0;
        RouteCursor cursor;
        PersonId person;
    };

    /// Sets room aside for a world of that many people, so that `keep` seldom allocates.
    void reserve(std::size_t people);
    /// Returns the person's cached route, or null if there is none or it is for another key.
    Kept* find(PersonId id, const Key& key) {
        Kept* kept = has(id) ? &kept_[rows_[id]] : nullptr;
        return kept != nullptr && kept->key == key ? kept : nullptr;
    }
    bool has(PersonId id) const { return id.index < rows_.size() && rows_[id] != no_row; }
    /// Returns the entry as a route, which is valid until the next `keep` or `clear`.
    Route route_of(const Kept& kept) const {
        return {kept.key.from, kept.key.to, kept.first, kept.last, std::span(edges_).subspan(kept.begin, kept.count)};
    }
    /// Replaces the person's cached route, and returns the entry. An empty `route` records that there is no way.
    Kept& keep(const LaneGraph& graph, PersonId id, const Key& key, const std::optional<Route>& route);
    void drop(PersonId id);
    void clear();
    std::size_t size() const { return kept_.size(); }

private:
    static constexpr std::uint32_t no_row = UINT32_MAX;

    void make_room_for(std::size_t edges);

    Table<PersonId, std::uint32_t> rows_; ///< Each person's index in `kept_`, or `no_row`.
    Array<Kept> kept_;
    Array<EdgeId> edges_; ///< The edges of all routes. Those of dropped routes stay until it is full.
    Array<EdgeId> spare_; ///< The buffer that `edges_` is compacted into.
};

} // namespace populace::nav

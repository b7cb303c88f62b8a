#pragma once

#include "nav/route.hpp"

namespace populace::nav {

/// The routes of the unseen walkers who may be near an observer. A cache: it holds what a search would find again.
class KeptRoutes {
public:
    /// Everything besides the map that decides which way a trip goes.
    struct Key {
        NavPoint from;
        NavPoint to;
        GameTime set_out{}; ///< These three matter only on a map with locks.
        ArchetypeId archetype{};
        std::uint64_t items = 0; ///< A digest of which items the walker holds.
        bool operator==(const Key&) const = default;
    };

    struct Kept {
        Key key;
        bool found = false; ///< Whether there is a way at all.
        NodeId first;
        NodeId last;
        std::uint32_t begin = 0; ///< Where its edges are in the pool.
        std::uint32_t count = 0;
        RouteCursor cursor;
        PersonId person;
    };

    /// Sets room aside, so that `keep` seldom allocates.
    void reserve(std::size_t people);
    /// Null unless the person's route is kept, and is for this key.
    Kept* find(PersonId id, const Key& key) {
        Kept* kept = has(id) ? &kept_[rows_[id]] : nullptr;
        return kept != nullptr && kept->key == key ? kept : nullptr;
    }
    bool has(PersonId id) const { return id.index < rows_.size() && rows_[id] != no_row; }
    Route route_of(const Kept& kept) const {
        return {kept.key.from, kept.key.to, kept.first, kept.last, std::span(edges_).subspan(kept.begin, kept.count)};
    }
    /// Replaces the route that the person had. No route means that there is no way.
    Kept& keep(const LaneGraph& graph, PersonId id, const Key& key, const std::optional<Route>& route);
    void drop(PersonId id);
    void clear();
    std::size_t size() const { return kept_.size(); }

private:
    static constexpr std::uint32_t no_row = UINT32_MAX;

    void make_room_for(std::size_t edges);

    Table<PersonId, std::uint32_t> rows_;
    Array<Kept> kept_;
    Array<EdgeId> edges_; ///< Those of dropped routes stay until it is full.
    Array<EdgeId> spare_;
};

} // namespace populace::nav

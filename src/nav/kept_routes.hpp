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
        GameTime set_out{}; ///< This and `items` matter only on a map with locks.
        ArchetypeId archetype{};
        std::uint64_t items = 0; ///< A digest of which items the walker holds.
        bool operator==(const Key&) const = default;
    };

    /// Sets room aside for a world of that many people, so that `keep` seldom allocates.
    void reserve(std::size_t people);
    /// Returns the person's cached route, or nothing if there is none or it is for another key. The route is valid
    /// until the next `keep` or `clear`.
    std::optional<Route> find(PersonId id, const Key& key) const {
        return has(id) && kept_[rows_[id]].key == key ? std::optional(route_of(kept_[rows_[id]])) : std::nullopt;
    }
    bool has(PersonId id) const { return id.index < rows_.size() && rows_[id] != no_row; }
    /// Replaces the person's cached route. An empty one records that there is no way.
    void keep(PersonId id, const Key& key, Route route);
    void drop(PersonId id);
    void clear();
    std::size_t size() const { return kept_.size(); }

private:
    static constexpr std::uint32_t no_row = UINT32_MAX;

    struct Kept {
        Key key;
        std::uint32_t begin = 0; ///< Where the route starts in `points_`.
        std::uint32_t count = 0;
        PersonId person;
    };

    Route route_of(const Kept& kept) const { return std::span(points_).subspan(kept.begin, kept.count); }
    void make_room_for(std::size_t points);

    Table<PersonId, std::uint32_t> rows_; ///< Each person's index in `kept_`, or `no_row`.
    Array<Kept> kept_;
    Array<RoutePoint> points_; ///< The points of all routes. Those of dropped routes stay until it is full.
    Array<RoutePoint> spare_;  ///< The buffer that `points_` is compacted into.
};

} // namespace populace::nav

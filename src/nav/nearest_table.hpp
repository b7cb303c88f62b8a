// The few nearest places of each sought kind from every place, by route. Lengths are in centimetres.

#pragma once

#include "nav/ground.hpp"
#include "nav/nearby.hpp"
#include "nav/patches.hpp"

#include <tuple>

namespace populace::nav {

/// Keeps the nearest few of the places that are offered to it, nearest first and each at most once.
struct Shortlist {
    std::array<Reach, Nearby::count> items;

    bool has(PlaceId place) const { return std::ranges::find(items, place, &Reach::place) != items.end(); }
    Length worst() const { return items.back().way; }

    void offer(Reach reach) {
        const auto before = [](const Reach& a, const Reach& b) {
            return std::tie(a.way, a.place) < std::tie(b.way, b.place);
        };
        // The offer replaces the entry for the same place if there is one, and otherwise the last entry.
        auto slot =
            std::find_if(items.begin(), items.end() - 1, [&](const Reach& item) { return item.place == reach.place; });
        if (reach.way >= unreachable || !before(reach, *slot)) {
            return;
        }
        for (*slot = reach; slot != items.begin() && before(*slot, *(slot - 1)); --slot) {
            std::iter_swap(slot, slot - 1);
        }
    }
};

/// The table has a row for each place and a column for each tree of `Nearby`. It is only a cache. An edit casts doubt
/// on the entries whose walks could reach it, the navigator works those out as they are asked for, and `tend` mends
/// them. Walks that could reach cells, polygons or one-way links are never taken from the table.
class NearestTable {
public:
    NearestTable() = default;
    NearestTable(const Ground& ground, const Nearby& nearby, const Table<PlaceId, NavPoint>& nav_points);

    /// Returns whether every entry is right.
    bool is_settled() const { return is_settled_; }
    /// Returns the nearest place if `position` is 0, the second nearest if it is 1, and so on. It may be out of date.
    Reach at(PlaceId from, std::size_t column, std::size_t position) const {
        const std::size_t cell = (from.index * columns_) + column;
        return position == 0 ? first_[cell] : others_[(cell * (Nearby::count - 1)) + position - 1];
    }
    /// Returns the same if it is known to be right. `point` is where the place is.
    std::optional<Reach> trusted(PlaceId from, Point point, std::size_t column, std::size_t position) const;
    /// Returns the nearest place of each kind, which may be out of date, for prefetching.
    std::span<const Reach> row(PlaceId from) const { return {first_.data() + (from.index * columns_), columns_}; }

    /// Notes that the ground has changed within the patches.
    void doubt_ground(const Ground& ground, const Patches& patches);
    /// Notes that a member of those columns has come to the point or left it.
    void doubt_members(std::span<const std::size_t> columns, Point point);
    /// Notes that the place is new, or has a new way onto the ground.
    void doubt_row(PlaceId place);

    bool needs_tending() const { return passes_left_ > 0; }
    /// Mends the next entry if it is in doubt, with `find(place, column)`, which returns a `Shortlist`.
    void tend(const Table<PlaceId, NavPoint>& nav_points, const std::function<Shortlist(PlaceId, std::size_t)>& find);

private:
    /// The way of an entry that has not been worked out.
    static constexpr Length unknown = UINT32_MAX;

    void set(std::size_t cell, const Shortlist& list);
    void fill_column(std::size_t column, const Nearby::Tree& tree, const LaneGraph& graph,
                     const Table<PlaceId, NavPoint>& nav_points);
    void find_surfaces(const Ground& ground);
    void unsettle();

    std::size_t columns_ = 0; ///< 0 if there is no table.
    /// The nearest place for each cell of the table. It is nearly always the answer, so it is packed apart from the
    /// others.
    Array<Reach> first_;
    Array<Reach> others_;
    Patches surfaces_;
    /// By column: where things changed before the present pass of `tend` began, and where they have since.
    std::array<std::vector<Patches>, 2> doubts_;
    std::size_t next_cell_ = 0;
    int passes_left_ = 0;
    bool is_settled_ = false;
};

} // namespace populace::nav

// A spatial index of people that finds who is near a point without working out every walker's position. The body LOD
// uses it to pick who gets a body, and answers the queries of extras and stimuli from it. It is rebuilt from the state,
// and never saved.

#pragma once

#include "features/deaths/queries.hpp"
#include "model/census.hpp"
#include "sim/view.hpp"

namespace populace::bodies {

/// Whether the person cannot be seen from the street: they are behind a place's door, or have been removed.
inline bool is_hidden(const Map& map, const State& state, PersonId id) {
    const Person& person = state.people[id];
    return (person.flags.has(PersonFlag::dead) &&
            (person.flags.has(PersonFlag::gone) || deaths::is_out_of_sight(state, id) || is_away(state, id))) ||
           (!person.flags.has(PersonFlag::walking) && person.at.place && map.is_only_a_door(person.at.place));
}

/// Until someone next sets out, they stay within a circle: a walk of length L keeps within L / 2 of the midpoint of its
/// ends. Each person is filed by that midpoint, in the finest of a stack of grids whose cells are wider than the
/// circle. A walker who may be near is then placed on their route, which is found once and cached for the rest of the
/// trip.
class Tracker {
public:
    Tracker(const View& view, Sight& sight);

    /// Files the person again. Call it when they set out, arrive, or gain or lose a body.
    void file(PersonId id);
    /// Prefetches the memory that `file` will need. Call it once without `second`, and with it once that memory has
    /// come.
    void prefetch_for(PersonId id, bool second) const;
    /// The broad phase, which looks at no route. Appends the index of everyone within `radius` metres who is not hidden
    /// and has no body. With `all`, it also appends hidden people and those with bodies whose location or goal is
    /// within the radius. The result may hold other people too, and repeats.
    void gather(Point point, double radius, Array<std::uint32_t>& out, bool all) const;
    /// Appends the index of everyone who is hidden at a place within the box. It may add others too, and repeats.
    void gather_hidden(const Bounds& box, Array<std::uint32_t>& out) const;
    /// Fills an empty list with the sorted indexes of those within `radius` metres who are not hidden and have no body.
    /// Walkers whose routes the budget has deferred are included if they may be in range. `at_once` ignores the budget.
    void find_near(Point point, double radius, Array<std::uint32_t>& out, bool at_once);
    /// Starts the next tick's budget for finding routes.
    void end_tick() { spent_ = 0; }

private:
    /// The number of grids. Level 0 holds those who are hidden or have a body, by their location or goal. Its cells are
    /// as small as those of level 1, and from there on each level's are twice as wide.
    static constexpr std::size_t levels = 22;

    /// A person's node in the doubly linked list of one bucket.
    struct Entry {
        PersonId next;
        PersonId previous;
        std::uint32_t bucket : 26 = 0;
        std::uint32_t level : 6 = levels; ///< Equal to `levels` for someone who is not filed.
    };

    /// Returns false only if the person is certainly outside the radius. It uses how far a walker has come, but not
    /// their route.
    bool may_be_within(PersonId id, Point point, double radius) const;
    void keep_those_who_may_be_within(Point point, double radius, Array<std::uint32_t>& people);
    /// Marks as many of these walkers in `Sight::routed` as this tick's budget allows or, with `at_once`, all of them.
    void route_within_budget(std::span<const std::uint32_t> people, bool at_once);
    std::size_t cost_of_route(PersonId id) const;
    /// Returns where a walker without a body is, and caches their route.
    NavPoint follow(PersonId id);
    /// Appends the head of each list of that level's cells in the box.
    void add_heads(std::size_t level, const std::array<double, 4>& box, Array<std::uint32_t>& out) const;
    /// Appends the rest of the lists whose heads are in `out` from `first` on.
    void add_tails(std::size_t first, Array<std::uint32_t>& out) const;
    void add(PersonId id, Array<std::uint32_t>& out) const {
        if (id) {
            prefetch(&entries_[id]);
            out.push_back(id.index);
        }
    }
    std::uint32_t bucket_of(std::size_t level, std::int64_t x, std::int64_t y) const;
    /// Returns the most metres that a walk can cover, given its `way` in the navigator's units of length.
    static double span_of(double way) { return (way / nav::least_length_per_metre) + 1; }

    const View& view_;
    Sight& sight_;
    Table<PersonId, Entry> entries_;
    Array<PersonId> buckets_; ///< The head of each list. The cells of all levels are hashed into these.
    std::array<std::uint32_t, levels> filed_{}; ///< The number of people on each level.
    std::size_t spent_ = 0;                     ///< How much of this tick's budget for routes has been used.
    Array<std::pair<PlayTime, PersonId>> unrouted_;
    Array<std::uint32_t> spare_;
};

} // namespace populace::bodies

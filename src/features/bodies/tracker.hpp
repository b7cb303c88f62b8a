#pragma once

#include "sim/view.hpp"

namespace populace::bodies {

/// They are behind a door that has no inside, or have gone.
inline bool is_hidden(const Map& map, const Person& person) {
    return person.flags.has(PersonFlag::gone) ||
           (!person.flags.has(PersonFlag::walking) && person.at.place && map.is_only_a_door(person.at.place));
}

/// Finds who is near a point. An index that can be rebuilt from the state.
///
/// Until someone next sets out, they stay within a circle: a walk of length L keeps within L / 2 of the middle of its
/// ends. Each is filed by that middle, in the finest of a stack of grids whose cells are wider than the circle.
/// A walker who may be near is then placed on their route, which is found once and kept for the rest of the trip.
class Tracker {
public:
    Tracker(const View& view, Sight& sight);

    void file(PersonId id);
    /// Asks for the memory that `file` will need. The second step needs the first to have arrived.
    void prefetch_for(PersonId id, bool second) const;
    /// Adds everyone within the radius who is neither hidden nor has a body, among others, and some more than once.
    /// With `all`, also the rest who are bound there. It looks at no route.
    void gather(Point point, double radius, Array<std::uint32_t>& out, bool all) const;
    /// As `BodyLod::gather`.
    void find_near(Point point, double radius, Array<std::uint32_t>& out, bool at_once);
    /// Starts the next tick's budget for finding routes.
    void end_tick() { spent_ = 0; }

private:
    /// The first is for those who are hidden or have a body, by where they are bound. It is as fine as the second.
    static constexpr std::size_t levels = 22;

    struct Entry {
        PersonId next;
        PersonId previous;
        std::uint32_t bucket : 26 = 0;
        std::uint32_t level : 6 = levels; ///< Past the last for someone who is not filed.
    };

    /// False only if they are further off than that now. It looks at how far a walker has come, but not by which way.
    bool may_be_within(PersonId id, Point point, double radius) const;
    void keep_those_who_may_be_within(Point point, double radius, Array<std::uint32_t>& people);
    void route_within_budget(std::span<const std::uint32_t> people, bool at_once);
    std::size_t cost_of_route(PersonId id) const;
    NavPoint follow(PersonId id);
    std::uint32_t bucket_of(std::size_t level, std::int64_t x, std::int64_t y) const;
    /// The most metres that a walk of this length can cover.
    double span_of(double way) const { return (way / view_.navigator.least_length_per_metre()) + 1; }

    const View& view_;
    Sight& sight_;
    Table<PersonId, Entry> entries_;
    Array<PersonId> buckets_; ///< Cells are hashed into these.
    std::array<std::uint32_t, levels> filed_{};
    std::size_t spent_ = 0;
    Array<std::pair<PlayTime, PersonId>> unrouted_;
    Array<std::uint32_t> spare_;
};

} // namespace populace::bodies

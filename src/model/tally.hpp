// Running totals of how often each activity has been done, and of the time spent on it. The simulation adds to them as
// people start and end activities, stays and walks, and the game reads them for statistics.

#pragma once

#include "core/time.hpp"

#include <array>

namespace populace::inline model {

/// The person-seconds spent in some state, such as walking. Entering subtracts the present time from `offset` and
/// leaving adds it, so the total is known without visiting the people who are in the state.
struct TimeSpent {
    std::uint32_t people = 0; ///< How many are in the state at present.
    std::int64_t offset = 0;

    void change(std::uint32_t entering, std::uint32_t leaving, GameTime now) {
        people += entering - leaving;
        offset += (std::int64_t{leaving} - entering) * now.count;
    }
    std::int64_t total(GameTime now) const { return offset + (std::int64_t{people} * now.count); }
    void fields(auto& visit) {
        visit("people", people);
        visit("offset", offset);
    }
};

/// How an activity has ended.
enum class Outcome : std::uint8_t { done, failed, aborted };

/// What a tally counts. The first three values must match `Outcome`.
enum class Tallied : std::uint8_t { done, failed, aborted, started, trip, stay, stay_ended, walk, walk_ended };

/// How often each `Tallied` has happened at one instant.
using TallyCounts = std::array<std::uint32_t, 9>;

/// The totals for one activity, over all people.
struct Tally {
    std::uint64_t started = 0;
    std::array<std::uint64_t, 3> ended{}; ///< By `Outcome`.
    std::uint64_t trips = 0;
    TimeSpent staying;
    TimeSpent walking;
    /// Set ahead when someone finds no slot for the activity. Until then, nobody repeats it straight away at a place
    /// with limited slots.
    GameTime in_demand_until;
    std::uint8_t reported = 0; ///< 1 once `activity_stalled` has been raised, for ending as soon as it began.

    void add(const TallyCounts& counts, GameTime now) {
        const auto of = [&counts](Tallied what) { return counts[static_cast<std::size_t>(what)]; };
        ended = {ended[0] + of(Tallied::done), ended[1] + of(Tallied::failed), ended[2] + of(Tallied::aborted)};
        started += of(Tallied::started);
        trips += of(Tallied::trip);
        staying.change(of(Tallied::stay), of(Tallied::stay_ended), now);
        walking.change(of(Tallied::walk), of(Tallied::walk_ended), now);
    }
    void fields(auto& visit) {
        visit("started", started);
        visit("ended", ended);
        visit("trips", trips);
        visit("staying", staying);
        visit("walking", walking);
        visit("in_demand_until", in_demand_until);
        visit("reported", reported);
    }
};

} // namespace populace::inline model

#pragma once

#include "core/time.hpp"

#include <array>

/// Running totals of how often each activity was done, and of the time spent on it.
namespace populace::inline model {

/// Person-seconds spent in some state, kept without visiting those who are in it.
struct TimeSpent {
    std::uint32_t people = 0;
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

enum class Outcome : std::uint8_t { done, failed, aborted };

/// What a tally counts. The first three are the outcomes.
enum class Tallied : std::uint8_t { done, failed, aborted, started, trip, stay, stay_ended, walk, walk_ended };

/// How often each of those has happened at one instant.
using TallyCounts = std::array<std::uint32_t, 9>;

struct Tally {
    std::uint64_t started = 0;
    std::array<std::uint64_t, 3> ended{}; ///< By outcome.
    std::uint64_t trips = 0;
    TimeSpent staying;
    TimeSpent walking;
    GameTime in_demand_until;  ///< Someone has lately found no slot for it.
    std::uint8_t reported = 0; ///< Whether it has been reported for ending as soon as it began.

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

// The data of queues. Someone who is bound for a place with a queue takes no slot as they set out. They ask for one as
// they arrive, and wait in line if there is none. `Settings` is what a place's `queue` key says, and `Queues` is saved
// state.

#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace populace::queues {

/// The rules of one place's line. A place without the key has the defaults, for the short uses that meet there.
struct Settings {
    Seconds patience = 2 * hour;    ///< The longest that anyone waits.
    std::uint32_t longest = 100;    ///< The most people who wait at once.
    std::optional<float> direction; ///< Degrees from +x toward +y in which the line runs back from its head.
};

/// Why someone left a line, or did not join it. The values are the `detail` of a `queue_left` event.
enum class Leaving : std::uint8_t { served, out_of_patience, too_long, closed, called_away };

/// One person in a line. Their `Person::ends` is when they will give up.
struct Waiter {
    PlaceId place;
    PersonId person;
    GameTime since;
    void fields(auto& visit) {
        visit("place", place);
        visit("person", person);
        visit("since", since);
    }
};

struct Queues {
    Array<Waiter> waiters;  ///< Sorted by place, and then in order of arrival.
    Array<PlaceId> stirred; ///< The places whose lines are to be looked at as the next game tick ends.

    /// Returns those who wait at the place, the head first.
    std::span<const Waiter> line_at(PlaceId place) const {
        return std::ranges::equal_range(waiters, place, {}, &Waiter::place);
    }
    /// Notes that a slot may have come free at the place, or that the place may have shut.
    void stir(PlaceId place) {
        if (!waiters.empty() && (stirred.empty() || stirred.back() != place) && !line_at(place).empty()) {
            stirred.push_back(place);
        }
    }
    void fields(auto& visit) {
        visit("waiters", visit.growing(waiters));
        visit("stirred", visit.growing(stirred));
    }
};

} // namespace populace::queues

// A person's mood: the need that troubles them most, and what makes it worse. It follows from the state, and is worked
// out on demand.

#pragma once

#include "sim/view.hpp"

namespace populace::inline sim {

struct Mood {
    std::optional<std::size_t> need; ///< The lowest need. None in a world without needs, and for the dead.
    double level = 0;                ///< Of that need, from -1 to 1.
    /// The row of `Content::influences` that lowers the need fastest. None if no influence lowers it, or if the
    /// person's own activity lowers it faster.
    std::optional<std::size_t> influence;
};

/// Returns the person's mood at this instant. Their needs do not have to be settled, and the state is left unchanged.
Mood mood_of(const View& view, PersonId id);

/// Returns what the stage that the person is in does to a need, per game hour. It is 0 while they walk or idle.
double activity_rate(const View& view, PersonId id, std::size_t need);

} // namespace populace::inline sim

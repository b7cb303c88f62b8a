#pragma once

#include "core/ids.hpp"
#include "model/tally.hpp"

namespace populace::inline sim {

/// One person's turn, as an executor takes it that may write nothing but that person's own rows.
///
/// Many can be drafted at once. What each does to slots and timers follows from their rows before and after.
struct Speculation {
    struct Mark {
        ActivityId activity; ///< None for idling.
        Tallied what = Tallied::done;
    };
    /// Marks and claims. Each comes with at most three events, so this bounds those too.
    static constexpr std::size_t most_steps = 16;
    static constexpr std::size_t most_events = 3 * (most_steps + 1);

    bool abandoned = false; ///< It has come to something that others share, and must be taken again in earnest.
    std::uint8_t steps = 0;
    std::uint8_t count = 0;
    std::array<Mark, most_steps> marks;

    void step() { abandoned = abandoned || ++steps == most_steps; }
    void mark(ActivityId activity, Tallied what) {
        step();
        if (!abandoned) {
            marks[count++] = {activity, what};
        }
    }
};

} // namespace populace::inline sim

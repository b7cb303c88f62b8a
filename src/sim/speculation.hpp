#pragma once

#include "core/ids.hpp"
#include "model/tally.hpp"

namespace populace::inline sim {

/// The record of one person's turn as a worker thread takes it, writing nothing but that person's own rows.
///
/// Many turns can be speculated at once. The parallel updater then works out what each did to slots and timers from the
/// person's rows before and after. A turn that needs anything shared is abandoned, and taken again on the main thread.
struct Speculation {
    /// One count for the totals of an activity, to be added if the turn is kept.
    struct Mark {
        ActivityId activity; ///< None for idling.
        Tallied what = Tallied::done;
    };
    /// A step is a mark or a claim on a slot. Each comes with at most three events, so this limit bounds the events
    /// too.
    static constexpr std::size_t most_steps = 16;
    static constexpr std::size_t most_events = 3 * (most_steps + 1);

    bool abandoned = false; ///< The turn is to be thrown away, and taken for real on the main thread.
    std::uint8_t steps = 0;
    std::uint8_t count = 0; ///< How many of `marks` are in use.
    std::array<Mark, most_steps> marks;

    /// Counts one step, and abandons the turn on reaching `most_steps`.
    void step() { abandoned = abandoned || ++steps == most_steps; }
    void mark(ActivityId activity, Tallied what) {
        step();
        if (!abandoned) {
            marks[count++] = {activity, what};
        }
    }
};

} // namespace populace::inline sim

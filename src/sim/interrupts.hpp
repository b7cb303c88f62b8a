#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Starts the activities whose `interrupt` holds for a person, such as taking shelter from the rain. An interrupt
/// pauses what the person was doing. `Turns` calls `react` each time that the person wakes or starts an activity.
class Interrupts : KernelPart {
public:
    explicit Interrupts(Simulation& owner) : KernelPart(owner) {}

    /// Starts the most pressing interrupt that holds and can start. Returns the time at which to look again, or never.
    GameTime react(PersonId id);
    /// Returns true if the activity outranks everything on the person's stack, as an interrupt or a reaction has to. An
    /// equal priority is enough, except against an interrupt or a commitment. No activity interrupts itself.
    bool may_interrupt(PersonId id, ActivityId activity) const;
    /// Returns the earliest time at which a need may fall under a threshold that would end the person's stage or
    /// interrupt it, or `latest` if that comes first.
    GameTime next_crossing(PersonId id, GameTime latest) const;

private:
    bool order_allows(PersonId id, const Interrupt& interrupt) const;
    bool is_set_off(PersonId id, const Archetype::InterruptOption& entry, std::uint64_t brief) const;
    /// Returns nothing if the candidate can start at once, and fills in its goal. Otherwise returns when to try again.
    std::optional<GameTime> hindrance(PersonId id, Candidate& candidate) const;
    GameTime try_interrupt(PersonId id, std::span<const Archetype::InterruptOption> interrupt_options,
                           std::uint64_t brief);
};

} // namespace populace::inline sim

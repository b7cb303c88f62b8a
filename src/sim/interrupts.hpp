#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Starts the activities whose `interrupt` holds for a person, such as taking shelter from the rain.
class Interrupts : KernelPart {
public:
    explicit Interrupts(Simulation& owner) : KernelPart(owner) {}

    /// Starts the most pressing interrupt that holds and can start. Returns the time at which to try the others again.
    GameTime react(PersonId id);
    /// Whether the activity outranks all that is on the person's stack, as an interrupt or a reaction has to.
    bool may_interrupt(PersonId id, ActivityId activity) const;
    /// The earliest time at which a need may cross a threshold that would end the person's stage or interrupt it.
    GameTime next_crossing(PersonId id) const;

private:
    bool order_allows(PersonId id, const Interrupt& interrupt) const;
    bool is_set_off(PersonId id, const Archetype::Reflex& reflex, std::uint64_t brief) const;
    /// Nothing if the candidate can start now, and otherwise the time at which to try again.
    std::optional<GameTime> hindrance(PersonId id, Candidate& candidate) const;
    GameTime try_interrupt(PersonId id, std::span<const Archetype::Reflex> reflexes, std::uint64_t brief);
};

} // namespace populace::inline sim

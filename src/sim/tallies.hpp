#pragma once

#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Keeps the running totals of each activity: its starts, outcomes and trips, and the time spent staying and walking.
/// The other parts of the kernel report each of those here as it happens.
class Tallies : KernelPart {
public:
    explicit Tallies(Simulation& owner) : KernelPart(owner) {}

    /// Returns the totals for the person's present activity. Idlers and extras have totals of their own.
    Tally& tally_of(const Person& person) {
        if (person.flags.has(PersonFlag::extra)) {
            return state.extras.tally;
        }
        return person.top.activity ? state.tallies[content.activities[person.top.activity].base] : state.idling;
    }
    /// Counts one occurrence. A worker thread only notes it, and it is counted later if the speculative turn is kept.
    void tally(const Person& person, Tallied what) {
        if (sim.speculation != nullptr) {
            sim.speculation->mark(person.top.activity ? content.activities[person.top.activity].base : ActivityId{},
                                  what);
            return;
        }
        TallyCounts one{};
        one[static_cast<std::size_t>(what)] = 1;
        tally_of(person).add(one, state.now());
    }
};

} // namespace populace::inline sim

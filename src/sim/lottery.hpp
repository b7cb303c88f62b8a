#pragma once

#include "sim/simulation.hpp"

namespace populace::inline sim {

/// A weighted random draw among candidates that come one at a time (reservoir sampling), so that no list is needed.
/// Call `wins` for each candidate, and keep the last for which it returns true. Making a lottery advances the person's
/// random stream.
class Lottery {
public:
    Lottery(Simulation& sim, PersonId id, Purpose purpose)
        : random_(sim.content.seed, purpose, id.index, sim.state.people[id].draws++) {}
    /// Returns true if this candidate replaces the winner so far. The chance is its share of all the odds so far.
    bool wins(double odds) { return random_.unit() * (total_ += odds) < odds; }

private:
    Random random_;
    double total_ = 0;
};

} // namespace populace::inline sim

#pragma once

#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Takes one candidate after another, and keeps each by its share of the odds so far.
class Lottery {
public:
    Lottery(Simulation& sim, PersonId id, Purpose purpose)
        : random_(sim.content.seed, purpose, id.index, sim.state.people[id].draws++) {}
    bool wins(double odds) { return random_.unit() * (total_ += odds) < odds; }

private:
    Random random_;
    double total_ = 0;
};

} // namespace populace::inline sim

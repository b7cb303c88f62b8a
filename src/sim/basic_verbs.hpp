#pragma once

#include "sim/simulation.hpp"

namespace populace::inline sim {

/// `go`: walks to the nearest place of the stage's target that will have the person.
extern const Verb go_verb;
/// `do`, where it has no deeds: passes the time, while the stage's effects act on the person's needs.
extern const Verb stay_verb;

/// How long a stay that begins or resumes now will be.
struct Stay {
    std::int64_t ticks = 0; ///< Of the stage's clock, if nothing cuts it short.
    GameTime limit;         ///< When closing time or a duty does.
    bool shut = false;      ///< The place will not have them at all.
    Seconds whole = 0;      ///< If it fills the hours of a call: their length, however late this stay begins.
};

// For verbs that pass their time as a stay does.

Stay plan_stay(Simulation& sim, PersonId id, const Stage& stage);
Progress begin_planned_stay(Simulation& sim, PersonId id, const Stage& stage, const Stay& stay);
Progress check_stay(Simulation& sim, PersonId id, const Stage& stage);

/// The `Verb::check` for a verb that only ever waits on the play clock.
Progress check_play_timer(Simulation& sim, PersonId id, const Stage& stage);

} // namespace populace::inline sim

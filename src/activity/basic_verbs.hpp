#pragma once

#include "activity/executor.hpp"

namespace populace {

/// Adds the rules of `go`, and of a `do` without deeds.
void add_basic_verbs(Verbs& verbs);

/// How long a stay that begins or resumes now will be.
struct Stay {
    std::int64_t ticks = 0; ///< Of the stage's clock, if nothing cuts it short.
    GameTime limit;         ///< When closing time or a duty does.
    bool shut = false;      ///< The place will not have them at all.
    Seconds whole = 0;      ///< If it fills the hours of a call: their length, however late this stay begins.
};

// For verbs that pass their time as a stay does.

Stay plan_stay(Executor& run, PersonId id, const Stage& stage);
Progress begin_planned_stay(Executor& run, PersonId id, const Stage& stage, const Stay& stay);
Progress check_stay(Executor& run, PersonId id, const Stage& stage);

} // namespace populace

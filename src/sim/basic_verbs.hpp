// The kernel's own verbs, `go` and the plain `do`, and the timing of a stay for other verbs to share. A verb is what a
// stage of an activity does, and a stay is a stage that the person spends in one place.

#pragma once

#include "sim/simulation.hpp"

namespace populace::inline sim {

/// The verb `go`: walks to the nearest place that fits the stage's target and will admit the person.
extern const Verb go_verb;
/// The verb `do` without deeds: passes the time, while the stage's effects act on the person's needs.
extern const Verb stay_verb;

/// How long a stay that begins or resumes at this moment will last.
struct Stay {
    std::int64_t ticks = 0; ///< Its length if nothing cuts it short, in game seconds or play ticks as the stage says.
    GameTime limit;         ///< When closing time or a duty cuts it short.
    bool shut = false;      ///< The place is closed to the person already.
    Seconds whole = 0;      ///< If it fills a commitment's hours: their full length, however late it begins.
};

// These three are for verbs that pass their time as a stay does.

/// Works out the length of the person's stay. It uses up the time left in their frame, so call it once for each stay.
Stay plan_stay(Simulation& sim, PersonId id, const Stage& stage);
/// Starts the stay that `plan_stay` gave. A stay of no length, or at a closed place, ends at once.
Progress begin_planned_stay(Simulation& sim, PersonId id, const Stage& stage, const Stay& stay);
/// Returns `finished` if the stay's time is up, a system cuts it short, or a need has fallen low enough to stop a duty.
Progress check_stay(Simulation& sim, PersonId id, const Stage& stage);

/// The `Verb::check` for a verb that only ever waits on the play clock.
Progress check_play_timer(Simulation& sim, PersonId id, const Stage& stage);

} // namespace populace::inline sim

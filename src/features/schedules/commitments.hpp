#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

/// A call has someone at an activity by a time: they set out early enough, and drop what they were doing.
namespace populace::schedules {

/// How early people mean to arrive.
constexpr Seconds early_by = 2 * minute;
/// How soon someone who cannot answer a call is asked again.
constexpr Seconds ask_again = 5 * minute;

/// The end of hours that never close. A call that ends `never` runs once instead of filling its hours.
constexpr GameTime endless{UINT32_MAX - 1};

/// Whether, and from when, someone could answer a call.
struct Readiness {
    Candidate candidate;
    bool able = false;
    GameTime leaves{}; ///< When they must set out from where they are.
    GameTime look_again{};
};

/// When someone who has to set out by a time, from where they are now, must work that out again.
GameTime look_again_before(const State& state, PersonId id, GameTime leaves);
/// The person must be caught up.
Readiness readiness_for(Simulation& sim, PersonId id, const Commitment& commitment);
/// Whether the call outranks the one that they are answering, if any.
bool outranks_active(const Simulation& sim, PersonId id, const Commitment& commitment);

/// Books everyone whom a force draws in, so that all arrive together and none before `earliest`. The force is the
/// rule's or, with `Summons::no_rule`, that of the caller's activity. Gives the time of the meeting, or nothing if
/// there are so many to call that later ticks must work it out.
std::optional<GameTime> summon(Simulation& sim, std::uint32_t rule, PersonId summoner, GameTime earliest);
/// Does one tick's part of those.
void continue_summonses(Simulation& sim);

/// Whether a commitment may end what the person is doing. Other commitments are left to `outranks_active`.
bool may_commit(const Simulation& sim, PersonId id, const Commitment& commitment);
/// Ends all that the person is doing, and starts the commitment's activity at the candidate's goal.
void keep_commitment(Simulation& sim, PersonId id, const Commitment& commitment, const Candidate& candidate);

} // namespace populace::schedules

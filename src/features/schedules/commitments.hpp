// The functions by which schedules, posts, rules and orders work with commitments. A commitment binds a person to be at
// an activity by a time: they set out early enough for the walk, and drop what they were doing. A force is the key
// `forces`, by which an activity or a rule commits other people to a meeting.

#pragma once

#include "model/facts.hpp"
#include "sim/decision.hpp"
#include "sim/simulation.hpp"

namespace populace::schedules {

/// How long before a commitment begins people try to arrive.
constexpr Seconds early_by = 2 * minute;
/// Choosers plan round the commitments that begin within this time.
constexpr Seconds planning_horizon = 12 * hour;
/// How soon someone who cannot keep a commitment is considered for it again.
constexpr Seconds ask_again = 5 * minute;

/// The end of hours that never close. It differs from `GameTime::never()`, since a commitment that ends never runs its
/// activity once instead of filling its hours.
constexpr GameTime endless{UINT32_MAX - 1};

/// Whether a person could keep a commitment, and when they would have to set out.
struct Readiness {
    Candidate candidate; ///< Where the person would go, or why they cannot.
    bool able = false;
    Seconds walk = 0;      ///< The longest that the walk may take.
    GameTime leaves{};     ///< When the person must set out from where they are.
    GameTime look_again{}; ///< When all this must be worked out again.
};

/// Returns the commitment for the present or next hours of that row of the person's `Archetype::engagements`, or
/// nothing if none are left. A single time is passed over if it has been served, or is more than an hour ago.
std::optional<Commitment> next_commitment(const Simulation& sim, PersonId id, std::size_t index);
/// Returns the entry of a schedule or the appointment that the commitment comes from, or null for any other kind.
const Engagement* engagement_of(const Simulation& sim, PersonId id, const Commitment& commitment);
/// Returns the facts by which the conditions of the commitment's engagement and day plans are judged.
WorldFacts facts_for(const Simulation& sim, PersonId id, const Commitment& commitment);
/// Returns false if the commitment comes from an engagement whose day plan does not fit, or whose `when` is false.
bool applies_to(const Simulation& sim, PersonId id, const Commitment& commitment);

/// Returns when the time to set out, `leaves`, must be worked out again. That is `leaves` itself for a person who
/// stands still, and sooner for one who is walking and so may be getting further away.
GameTime look_again_before(const State& state, PersonId id, GameTime leaves);
/// Works out the person's readiness for the commitment. Call `Turns::catch_up` on the person first.
Readiness readiness_for(Simulation& sim, PersonId id, const Commitment& commitment);
/// Returns true if `one` wins over `other`, which are both commitments of that person.
bool outranks(const Simulation& sim, PersonId id, const Commitment& one, const Commitment& other);
/// Returns true if the commitment outranks the one that the person is keeping, or if they are keeping none.
bool outranks_active(const Simulation& sim, PersonId id, const Commitment& commitment);

/// Commits everyone whom a force draws in, so that all arrive together and none before `earliest`. The force is that of
/// `rule` or, with `Summons::no_rule`, that of the summoner's activity. Returns the time of the meeting, or nothing if
/// there are so many people that later ticks must work it out.
std::optional<GameTime> summon(Simulation& sim, std::uint32_t rule, PersonId summoner, GameTime earliest);
/// Does one tick's share of the forces that `summon` could not finish.
void continue_summonses(Simulation& sim);

/// Returns true if the commitment may end what the person is doing. An order stops it, as does an interrupt of higher
/// priority or, for a forced commitment, any activity of higher priority. `outranks_active` compares two commitments.
bool may_commit(const Simulation& sim, PersonId id, const Commitment& commitment);
/// Ends all that the person is doing, and starts the commitment's activity at the candidate's goal.
void keep_commitment(Simulation& sim, PersonId id, const Commitment& commitment, const Candidate& candidate);

} // namespace populace::schedules

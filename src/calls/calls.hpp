#pragma once

#include "activity/executor.hpp"

/// A call has someone at an activity by a time: they set out early enough, and drop what they were doing.
namespace populace {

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
Readiness readiness_for(Executor& run, PersonId id, const Call& call);
/// Whether the call outranks the one that they are answering, if any.
bool outranks_active(const Executor& run, PersonId id, const Call& call);

/// Calls people to their schedules and appointments, and to what others force on them.
std::unique_ptr<Feature> make_engagements(Executor& run);
/// Keeps posts manned.
std::unique_ptr<Feature> make_posts(Executor& run);
/// Makes a station for each site. Those that there were `before` keep theirs.
void size_posts(const Definitions& definitions, std::span<const Site> before, State& state);

/// Books everyone whom a force draws in, so that all arrive together and none before `earliest`. The force is the
/// rule's or, with `Summons::no_rule`, that of the caller's activity. Gives the time of the meeting, or nothing if
/// there are so many to call that later ticks must work it out.
std::optional<GameTime> summon(Executor& run, std::uint32_t rule, PersonId caller, GameTime earliest);
/// Does one tick's part of those.
void continue_summonses(Executor& run);
/// Adds the rules of the stage that `forces` puts first.
void add_forcing(Verbs& verbs);

} // namespace populace

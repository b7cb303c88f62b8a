#pragma once

#include "sim/availability_cache.hpp"
#include "sim/decision.hpp"
#include "sim/traveller.hpp"

namespace populace::inline sim {

/// Under `lowest_need`, when a duty of at least this priority next comes round.
GameTime next_duty(const View& view, const Archetype& archetype, std::uint8_t priority);

/// A daily minimum that is still unmet and can still be met.
struct Due {
    std::uint8_t option;
    Seconds left;        ///< Until the last chance to start it.
    Seconds before_last; ///< What all but the last of its remaining runs will take.
};

struct Dues {
    std::size_t count = 0;
    std::array<Due, limits::options> all;
    std::span<const Due> list() const { return {all.data(), count}; }
};

/// What one person could do from where they are. Their needs, counts and outlook must be up to date.
class OptionEvaluator : public Traveller {
public:
    OptionEvaluator(const View& in, PersonId who);

    /// Adds and assesses each option whose window is open.
    void list_candidates(Decision& decision);
    /// As that does for each, but it adds nothing.
    void examine(Candidate& candidate);
    /// Finds the candidate's goal, or the first reason that rules it out. Its option's window must be open.
    void assess(Candidate& candidate);
    /// Likewise for a call, which heeds no window, and finds a place as it will be when the call begins.
    Candidate assess(const schedules::Commitment& commitment);
    /// Why the window of an option is shut.
    void explain_shut(Candidate& candidate);
    /// The nearest place that would let them in and where what a `go` stage goes for is possible.
    Refusal find(const Activity& activity, const Stage& go, nav::Reach& goal);
    /// Whether they could go on with a paused frame, and how far away that is.
    bool can_resume(const Frame& frame, nav::Reach& goal);
    /// The activity's own `vote`.
    float vote_for(const Candidate& candidate, const Activity& activity) const {
        if (is_steady(activity.vote)) {
            return outlook.votes[candidate.option];
        }
        WorldFacts facts = facts_at(candidate.goal);
        facts.partner = candidate.partner;
        return static_cast<float>(activity.vote.value(facts));
    }
    /// As `assess`, for someone who may yet get the goods, or come to feel the need, that they lack for it.
    Candidate assess_hopefully(std::uint8_t option);
    /// Whom they would go to for an activity that is `choosing`. With nobody, `shortage` may tell why.
    PersonId partner_for(const Activity& activity, deeds::Shortage& shortage);
    /// The nearest that a `fetch` could get, or null.
    const things::Thing* thing_for(const things::Fetch& fetch);
    /// The options that they have looked into and found no slot for.
    std::uint64_t turned_away() const { return turned_away_; }
    void list_dues(Dues& dues) const;

    DailyCount count_of(const Option& option) const {
        return option.counter == Option::none ? DailyCount{} : view.state.counts[id][option.counter];
    }
    /// The next time that they expect to set out for a call.
    schedules::Departure departure() const;

    const Outlook& outlook;

private:
    void assess(Candidate& candidate, const Option& option, const Activity& activity, bool plain);
    void search_partner(Candidate& candidate, const Activity& activity);
    void search_particular(Candidate& candidate, const Activity& activity);
    bool would_miss_commitment(const Candidate& candidate) const;
    Refusal lacking(const Activity& activity) const;
    bool hogs(const Candidate& candidate) const;
    bool is_wanted(std::size_t option, const Activity& activity) const;
    bool find_at_once(const Target& target, nav::Reach& goal);
    std::uint64_t triggers(Exposure exposure) const;
    ActivityId interrupter_of(ActivityId activity, nav::Reach goal, bool committed);

    std::uint64_t triggers_elsewhere_; ///< Interrupts that hold in some exposure, but not in theirs.
    std::uint64_t turned_away_ = 0;
    const schedules::Commitment* commitment_ = nullptr; ///< While one is being assessed.
    bool hopeful_ = false;
};

} // namespace populace::inline sim

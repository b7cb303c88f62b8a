// Tells choosers, interrupts and verbs what one person could do from where they are. An option is an activity as the
// person's archetype may do it, and its window is the times at which it may start. Assessing an option fills in a
// `Candidate` with the place to go to, or with the reason that rules it out.

#pragma once

#include "sim/availability_cache.hpp"
#include "sim/decision.hpp"
#include "sim/traveller.hpp"

namespace populace::inline sim {

/// Returns the next time at which the window of a duty of at least this priority opens, or never. Duties whose windows
/// are open already do not count. This is for the `lowest_need` chooser.
GameTime next_duty(const View& view, const Archetype& archetype, std::uint8_t priority);

/// A daily minimum that is still unmet and can still be met.
struct Due {
    std::uint8_t option;
    Seconds left;        ///< The time until the last chance to start it today.
    Seconds before_last; ///< The longest that all but the last of its remaining runs will take.
};

struct Dues {
    std::size_t count = 0;
    std::array<Due, limits::options> all;
    std::span<const Due> list() const { return {all.data(), count}; }
};

/// Assesses options for one person at one moment. The person's needs, daily counts and outlook must be up to date,
/// which `Turns::catch_up` sees to.
class OptionEvaluator : public Traveller {
public:
    OptionEvaluator(const View& in, PersonId who);

    /// Adds a candidate to the decision for each option whose window is open, and examines it.
    void list_candidates(Decision& decision);
    /// Assesses a candidate for a free choice. This also refuses an option that only interrupts, that would keep a slot
    /// from others, or that would clash with a commitment.
    void examine(Candidate& candidate);
    /// Finds the candidate's goal, or the first reason that rules it out. Its option's window must be open.
    void assess(Candidate& candidate);
    /// Assesses the option of a commitment, such as an appointment. This ignores the window, and judges a place as it
    /// will be when the commitment begins.
    Candidate assess(const schedules::Commitment& commitment);
    /// Sets the refusal of a candidate whose option's window is shut.
    void explain_shut(Candidate& candidate);
    /// Finds the nearest place for a `go` stage that would admit the person and allows the deeds that they go there
    /// for. Sets `goal` and returns `none`, or returns why no place will do. `failure`, if given, gets the details.
    Refusal find(const Activity& activity, const Stage& go, nav::Reach& goal, StageFailure* failure = nullptr);
    /// Returns why the person could not go on with a paused activity; the cause is `none` if they could. Sets `goal` to
    /// its place and the walk back there.
    StageFailure bar_to_resuming(const Frame& frame, nav::Reach& goal);
    /// Returns the `when` or the `with` that has ruled the candidate out, if one has. A `with` is tested for the
    /// nearest person whom it refused. This repeats searches, so it is only for explanations.
    std::optional<TestedCondition> refusing_condition(const Candidate& candidate);
    /// Returns the value of the activity's own `vote` for this candidate.
    float vote_for(const Candidate& candidate, const Activity& activity) const {
        if (is_steady(activity.vote)) {
            return outlook.votes[candidate.option];
        }
        WorldFacts facts = facts_at(candidate.goal);
        facts.partner = candidate.partner;
        return static_cast<float>(activity.vote.value(facts));
    }
    /// Assesses an option as if the person could yet get the goods, or come to feel the need, that they lack for it.
    /// The planner uses this for its later steps.
    Candidate assess_hopefully(std::uint8_t option);
    /// Returns the acquaintance whom the person would go to for an activity that is `choosing`. If it returns none,
    /// `shortage` may tell why.
    PersonId partner_for(const Activity& activity, deeds::Shortage& shortage);
    /// Returns the nearest dropped item that a `fetch` could get, or null.
    const things::Thing* thing_for(const things::Fetch& fetch);
    /// Returns one bit for each option that `examine` has refused because its places were full.
    std::uint64_t turned_away() const { return turned_away_; }
    /// Fills `dues` with the person's daily minimums that are unmet and can still be met.
    void list_dues(Dues& dues) const;

    /// Returns how often the person has started and finished the option today, or zeros if it is not counted.
    DailyCount count_of(const Option& option) const {
        return option.counter == Option::none ? DailyCount{} : view.state.counts[id][option.counter];
    }
    /// Returns when, and for which place, the person next expects to set out for a commitment.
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

    std::uint64_t triggers_elsewhere_; ///< Interrupts that hold in some exposure, but not in the person's.
    std::uint64_t turned_away_ = 0;
    const schedules::Commitment* commitment_ = nullptr; ///< Set only while a commitment is being assessed.
    bool hopeful_ = false;                              ///< Set only during `assess_hopefully`.
};

} // namespace populace::inline sim

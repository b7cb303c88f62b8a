// The `priorities` chooser. A role lists tiers of activities, most pressing first, and the person draws among whatever
// serves the first tier that anything can. If a wanted activity (an end) lacks an item or a known place, the activities
// that would supply that (its means) serve the tier instead, as in "explore, so as to fell trees, so as to build a
// house". `choose` lists the candidates, has them scored here, and then draws by the totals.

#include "choosers/choosers.hpp"
#include "choosers/forecast.hpp"
#include "sim/decision.hpp"

namespace populace::choosers {
namespace {

/// Works back from what a person wants to do to what they can do about it at present.
class Errands {
public:
    Errands(OptionEvaluator& evaluator, Decision& decision)
        : evaluator_(evaluator), decision_(decision), forecast_(evaluator) {}

    /// Scores the candidates that serve the tier, and returns whether there are any. An empty tier stands for all the
    /// person's activities, and no means are sought for it.
    bool serve(std::span<const ActivityId> tier) {
        for (Candidate& candidate : decision_.candidates()) {
            const Activity& activity = activity_of(evaluator_, candidate.option);
            if (!tier.empty() && std::ranges::count(tier, activity.base) == 0) {
                continue;
            }
            if (candidate.refusal == Refusal::none) {
                offer(candidate, {}, 0);
            } else if (!tier.empty()) {
                tried_ = bit(candidate.option);
                remedy(candidate, 0);
            }
        }
        return offered_ != 0;
    }

    /// Rules out each allowed candidate that was not offered: as worthless if it was scored, and otherwise as
    /// outranked.
    void rule_out_the_rest() {
        for (Candidate& candidate : decision_.candidates()) {
            if (candidate.refusal == Refusal::none && (offered_ & bit(candidate.option)) == 0) {
                candidate.refusal = (weighed_ & bit(candidate.option)) != 0 ? Refusal::worthless : Refusal::outranked;
                candidate.total = 0;
                candidate.votes = {};
            }
        }
    }

private:
    /// Scores the candidate by its gain per hour plus its vote, and enters it in the draw if the total is positive.
    /// Returns whether it is in the draw. A means to the activity `end` scores at least `least`. An activity that is
    /// wanted for itself has no `end`, and scores only what it brings.
    bool offer(Candidate& candidate, ActivityId end, float least) {
        if ((offered_ & bit(candidate.option)) != 0) {
            return true;
        }
        weighed_ |= bit(candidate.option);
        ExpectedState after = forecast_.present();
        const double gain = forecast_.advance(after, candidate) ? forecast_.gain(after) : 0;
        const auto rate = static_cast<float>(gain / std::max(after.hours, 0.5));
        const float vote = evaluator_.vote_for(candidate, activity_of(evaluator_, candidate.option));
        candidate.total = std::max(rate + vote, least);
        candidate.votes = {rate, vote, candidate.total - (rate + vote)};
        candidate.because = end;
        offered_ |= candidate.total > 0 ? bit(candidate.option) : 0;
        return candidate.total > 0;
    }

    /// Offers the activities that get the item or find the place that `wanted` lacks. If none of those is allowed, it
    /// looks in turn for what they lack. Returns whether anything was offered.
    bool remedy(const Candidate& wanted, std::size_t depth) {
        const bool lacks =
            wanted.refusal == Refusal::shortage &&
            (wanted.shortage == deeds::Shortage::Kind::lacking || wanted.shortage == deeds::Shortage::Kind::cannot_pay);
        const Activity& end = activity_of(evaluator_, wanted.option);
        if ((!lacks && !needs_exploring(wanted, end)) || depth + 2 > limits::plan_steps) {
            return false;
        }
        const std::size_t item =
            wanted.shortage == deeds::Shortage::Kind::cannot_pay ? *evaluator_.view.content.money : wanted.need;
        const auto helps = [&](const Candidate& means) {
            const Activity& activity = activity_of(evaluator_, means.option);
            return (tried_ & bit(means.option)) == 0 &&
                   (lacks ? (activity.yields & bit(item)) != 0 : activity.explores);
        };
        bool found = false;
        for (Candidate& means : decision_.candidates()) {
            found = (means.refusal == Refusal::none && helps(means) && offer(means, end.base, 0.1F)) || found;
        }
        for (Candidate& means : found ? std::span<Candidate>{} : decision_.candidates()) {
            if (helps(means)) {
                tried_ |= bit(means.option);
                const bool leads_on = remedy(means, depth + 1);
                if (leads_on) {
                    means.because = end.base;
                }
                found = found || leads_on;
            }
        }
        return found;
    }

    OptionEvaluator& evaluator_;
    Decision& decision_;
    Forecast forecast_;
    std::uint64_t weighed_ = 0; ///< A bit for each option that has been scored.
    std::uint64_t offered_ = 0; ///< A bit for each option that is in the draw.
    std::uint64_t tried_ = 0;   ///< A bit for each option that `remedy` has visited for this end, to stop cycles.
};

} // namespace

void score_by_priorities(OptionEvaluator& evaluator, Decision& decision, bool for_real) {
    Errands errands(evaluator, decision);
    const std::vector<std::vector<ActivityId>>& tiers = evaluator.archetype.character.priorities;
    const bool served =
        std::ranges::any_of(tiers, [&](const auto& tier) { return errands.serve(tier); }) || errands.serve({});
    if (served && for_real) {
        errands.rule_out_the_rest();
    }
}

void trace_errand(const OptionEvaluator& evaluator, Decision& decision) {
    const std::span<const Candidate> all = decision.candidates();
    society::Plan& plan = decision.plan;
    for (auto step = all.begin() + static_cast<std::ptrdiff_t>(decision.chosen);
         step != all.end() && plan.size < limits::plan_steps;) {
        plan.steps[plan.size++] = step->option;
        const ActivityId end = step->because;
        step = std::ranges::find_if(all, [&](const Candidate& each) {
            return activity_of(evaluator, each.option).base == end && std::ranges::count(plan.list(), each.option) == 0;
        });
    }
}

} // namespace populace::choosers

#include "choosers/choosers.hpp"
#include "choosers/forecast.hpp"
#include "sim/decision.hpp"

namespace populace::choosers {
namespace {

/// Goes down from what someone wants to do to what they can do about it now.
class Errands {
public:
    Errands(OptionEvaluator& evaluator, Decision& decision)
        : evaluator_(evaluator), decision_(decision), forecast_(evaluator) {}

    /// Tells if anything serves the tier. An empty one stands for all their activities.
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
    /// A means is worth at least `least`, and an end only what it brings.
    bool offer(Candidate& candidate, ActivityId end, float least) {
        if ((offered_ & bit(candidate.option)) != 0) {
            return true;
        }
        weighed_ |= bit(candidate.option);
        OpenOption after = forecast_.present();
        const double gain = forecast_.advance(after, candidate) ? forecast_.gain(after) : 0;
        const auto rate = static_cast<float>(gain / std::max(after.hours, 0.5));
        const float vote = evaluator_.vote_for(candidate, activity_of(evaluator_, candidate.option));
        candidate.total = std::max(rate + vote, least);
        candidate.votes = {rate, vote, candidate.total - (rate + vote)};
        candidate.because = end;
        offered_ |= candidate.total > 0 ? bit(candidate.option) : 0;
        return candidate.total > 0;
    }

    /// Offers whatever gets the missing item or finds the missing place, or failing that what would allow those.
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
                means.because = leads_on ? end.base : means.because;
                found = found || leads_on;
            }
        }
        return found;
    }

    OptionEvaluator& evaluator_;
    Decision& decision_;
    Forecast forecast_;
    std::uint64_t weighed_ = 0;
    std::uint64_t offered_ = 0;
    std::uint64_t tried_ = 0;
};

} // namespace

void score_by_priorities(OptionEvaluator& evaluator, Decision& decision, bool in_earnest) {
    Errands errands(evaluator, decision);
    const std::vector<std::vector<ActivityId>>& tiers = evaluator.archetype.character.priorities;
    const bool served =
        std::ranges::any_of(tiers, [&](const auto& tier) { return errands.serve(tier); }) || errands.serve({});
    if (served && in_earnest) {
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

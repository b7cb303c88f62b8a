// The entry point of choosing. A person's turn calls `choose` when they have nothing to do, possibly on a worker
// thread. It hands the decision to the archetype's chooser, and returns an `Intent` for the simulation to start. Most
// choosers list the candidates (the person's possible activities), score them, and draw one with odds in proportion to
// its total. The file also has that draw, and the preview that the API and the game's own chooser use.

#include "choosers/choosers.hpp"

#include "sim/decision.hpp"
#include "sim/influences.hpp"
#include "sim/turns.hpp"

namespace populace::choosers {
namespace {

/// Fills the decision by the archetype's chooser. Returns a bit for each option that the person found no free slot for.
std::uint64_t decide(OptionEvaluator& evaluator, Decision& decision, bool explained, bool for_real) {
    const Chooser chooser = evaluator.archetype.chooser;
    if (chooser == Chooser::voters || chooser == Chooser::host) {
        return draw_by_voters(evaluator, decision, explained);
    }
    if (chooser == Chooser::planner && for_real && follow_plan(evaluator, decision)) {
        return evaluator.turned_away();
    }
    evaluator.list_candidates(decision);
    if (chooser == Chooser::planner) {
        make_plan(evaluator, decision);
        return evaluator.turned_away();
    }
    chooser == Chooser::priorities ? score_by_priorities(evaluator, decision, for_real)
                                   : score_by_lowest_need(evaluator, decision);
    draw(decision,
         Random(evaluator.view.content.seed, Purpose::choice, evaluator.id.index, evaluator.person.draws).unit());
    if (chooser == Chooser::priorities && decision.cause == Cause::drawn) {
        trace_errand(evaluator, decision);
    }
    return evaluator.turned_away();
}

/// Returns the plan without its first step.
society::Plan rest_of(society::Plan plan) {
    std::shift_left(plan.steps.begin(), plan.steps.end(), 1);
    plan.steps.back() = 0;
    return --plan.size > 0 ? plan : society::Plan{};
}

} // namespace

void draw(Decision& decision, double roll) {
    decision.roll = roll;
    std::array<float, limits::options> weights; // filled as far as it is read
    const Candidate* least_bad = nullptr;
    for (std::size_t i = 0; i < decision.count; ++i) {
        const Candidate& candidate = decision.all[i];
        const bool allowed = candidate.refusal == Refusal::none;
        weights[i] = allowed ? candidate.total : 0;
        if (allowed && (least_bad == nullptr || candidate.total > least_bad->total)) {
            least_bad = &candidate;
            decision.chosen = i;
        }
    }
    if (least_bad == nullptr) {
        decision.cause = Cause::nothing_allowed;
    } else if (least_bad->total <= 0) {
        decision.cause = Cause::least_bad;
    } else {
        decision.chosen =
            static_cast<std::size_t>(weighted_index(std::span(weights).first(decision.count), decision.roll));
    }
}

Intent choose(const View& view, PersonId id, Decision& decision, bool explained, bool for_real) {
    OptionEvaluator evaluator(view, id);
    decision.begin(view.state.now(), Cause::drawn);
    const bool plans = evaluator.archetype.chooser == Chooser::planner;
    const std::uint64_t turned_away = decide(evaluator, decision, explained, for_real);
    for (std::size_t option = 0; explained && option < evaluator.archetype.options.size(); ++option) {
        // An activity may have a second option, in the form that a commitment gives it, but it is listed only once.
        const auto same = [&](const Option& other) {
            return view.content.activities[other.activity].base == activity_of(evaluator, option).base;
        };
        if ((evaluator.outlook.open & bit(option)) == 0 &&
            std::ranges::none_of(std::span(evaluator.archetype.options).first(option), same)) {
            evaluator.explain_shut(decision.add(option));
        }
    }
    for (std::size_t i = 0; explained && i < decision.count; ++i) {
        if (std::optional<TestedCondition> condition = evaluator.refusing_condition(decision.all[i])) {
            decision.conditions.emplace_back(decision.all[i].option, *std::move(condition));
        }
    }
    if (decision.cause == Cause::nothing_allowed) {
        return {Option::none, false, {}, turned_away};
    }
    if (evaluator.archetype.chooser == Chooser::host && !evaluator.person.flags.has(PersonFlag::unanswered)) {
        decision.cause = Cause::asked;
        return {Option::none, true, {}, turned_away};
    }
    return {decision.all[decision.chosen].option, false, decision.all[decision.chosen].goal, turned_away,
            plans ? rest_of(decision.plan) : society::Plan{}};
}

void preview_choice(Simulation& sim, PersonId id, Decision& decision) {
    sim.turns.peek(id, [&] { choose(sim.view, id, decision, true, false); });
}

std::span<const char* const> vote_names(Chooser chooser) {
    switch (chooser) {
    case Chooser::lowest_need: return lowest_need_vote_names;
    case Chooser::priorities: return priorities_vote_names;
    case Chooser::planner: return planner_vote_names;
    default: return voter_names;
    }
}

double varying_gain(const OptionEvaluator& evaluator, const Activity& activity, PlaceId place, std::size_t need) {
    double gain = 0;
    for (const std::size_t position : activity.varying) {
        const Stage& stage = activity.stages[position];
        const std::size_t situation = situation_of(evaluator.archetype.trait_set, evaluator.exposure_at(place));
        const Rate rate =
            present_rate(evaluator.view.content, evaluator.view.state.history, situation, stage.channel, need);
        gain += hourly(rate) * stage.typical / hour;
    }
    return gain;
}

} // namespace populace::choosers

// `Forecast` predicts what activities would do for one person, so that the `priorities` and `planner` choosers can
// compare them. It plays an activity's walk and stays on an `ExpectedState`, which here is a copy of the person's
// needs, goods (pockets) and position. A stay is a stage spent at a place, and its deeds are what it does to goods and
// needs, once or in repeated batches. docs/choosers.md gives the formula for what the result is worth.

#include "choosers/forecast.hpp"

#include "choosers/choosers.hpp"
#include "features/contests/queries.hpp"
#include "sim/decision.hpp"
#include "sim/need_curves.hpp"

namespace populace::choosers {
namespace {

Level moved_by(Level level, double change) {
    return static_cast<Level>(std::clamp<double>(level + change, -full_level, full_level));
}

/// Applies to the pockets what the deeds take, sell, buy and give, with the money that changes hands.
void trade(const deeds::Dealing& dealing, std::span<goods::Count> pockets) {
    const deeds::Deeds& deeds = dealing.deeds;
    for (const std::vector<deeds::Amount>* amounts : {&deeds.takes, &deeds.sells, &deeds.buys, &deeds.gives}) {
        const bool sale = amounts == &deeds.sells || amounts == &deeds.buys;
        const bool inward = amounts == &deeds.takes || amounts == &deeds.buys;
        for (const deeds::Amount& amount : *amounts) {
            const goods::Count price = sale ? dealing.price(amount.of) : 0;
            const goods::Count count = inward ? dealing.movable(amount, dealing.other, dealing.own, price)
                                              : -dealing.movable(amount, dealing.own, dealing.other, price);
            pockets[amount.of] += count;
            if (sale) {
                pockets[*dealing.facts.content->money] -= count * price;
            }
        }
    }
}

/// Applies to the pockets what the deeds use, drop, lose, make and earn.
void produce(const deeds::Dealing& dealing, std::span<goods::Count> pockets) {
    const deeds::Deeds& deeds = dealing.deeds;
    const auto gain = [&](const deeds::Amount& amount) {
        pockets[amount.of] += std::min(dealing.wanted(amount), goods::most_count - pockets[amount.of]);
    };
    for (const std::vector<deeds::Amount>* amounts : {&deeds.uses, &deeds.drops, &deeds.loses}) {
        for (const deeds::Amount& amount : *amounts) {
            if (const goods::Count count = dealing.wanted(amount); dealing.source_of(amount.of, count).person) {
                pockets[amount.of] -= std::min(count, pockets[amount.of]);
            }
        }
    }
    if (dealing.destination().person) {
        std::ranges::for_each(deeds.makes, gain);
    }
    std::ranges::for_each(deeds.earns, gain);
}

/// Returns the worth to the partner of the goods that the stay would hand over or take, and of the harm of a lost
/// contest.
double partners_gain(const deeds::Dealing& dealing, const Stage& stage) {
    const WorldFacts& facts = dealing.facts;
    const WorldFacts theirs(*facts.content, *facts.map, *facts.state, facts.partner);
    double gain = 0;
    for (const std::vector<deeds::Amount>* amounts : {&dealing.deeds.gives, &dealing.deeds.takes}) {
        for (const deeds::Amount& amount : *amounts) {
            const society::Valuation value = society::valuation_of(theirs, amount.of);
            const double held = dealing.held(dealing.other, amount.of);
            const goods::Count change = amounts == &dealing.deeds.gives
                                            ? dealing.movable(amount, dealing.own, dealing.other)
                                            : -dealing.movable(amount, dealing.other, dealing.own);
            gain += value.of(held + change) - value.of(held);
        }
    }
    const contests::Contest* contest = contests::contest_of(stage);
    for (const deeds::Amount& harm : contest != nullptr ? contest->harm : std::span<const deeds::Amount>{}) {
        const double lack = std::clamp(harm.value.value(theirs), 0.0, 2.0);
        gain -= lack * lack;
    }
    return gain;
}

/// Applies a stay's deeds to the expected state, for up to 8 batches. Returns false if a batch meets a shortage, unless
/// the stage is optional.
bool do_deeds(ExpectedState& expected, const WorldFacts& facts, const Stage& stage, bool minds_others) {
    constexpr Seconds most_batches = 8;
    // The person expects to win any contest.
    const deeds::Deeds& deeds = contests::deeds_on_success(stage);
    const deeds::Dealing dealing(facts, deeds);
    const bool other_known = facts.partner || !stage.together;
    const Seconds batches =
        stage.every > 0 ? std::min(static_cast<Seconds>(stage.typical) / stage.every, most_batches) : 1;
    for (Seconds batch = 0; batch < batches; ++batch) {
        if (contests::contest_of(stage) == nullptr && dealing.shortage(other_known)) {
            return stage.optional;
        }
        if (const society::Tie* tie =
                facts.partner ? society::tie_to(*facts.state, facts.self, facts.partner) : nullptr;
            tie != nullptr && minds_others) {
            expected.others += partners_gain(dealing, stage) * tie->opinion / 100;
        }
        if (const deeds::Offer offer = deeds.seeks.empty() ? deeds::Offer{} : dealing.opening_offer();
            offer.count > 0) {
            expected.pockets[offer.item] += offer.count;
            expected.pockets[offer.payment] -= offer.paid;
        }
        if (dealing.own.person && other_known) {
            trade(dealing, expected.pockets);
        }
        for (const deeds::Amount& amount : other_known ? std::span<const deeds::Amount>{} : deeds.takes) {
            expected.pockets[amount.of] += std::min(dealing.wanted(amount), dealing.room(dealing.own, amount.of));
        }
        produce(dealing, expected.pockets);
        for (const deeds::Amount& change : deeds.changes) {
            expected.levels[change.of] = moved_by(expected.levels[change.of], change.value.value(facts) * full_level);
        }
    }
    return true;
}

} // namespace

Forecast::Forecast(OptionEvaluator& evaluator) : evaluator_(evaluator), content_(evaluator.view.content) {
    const State& state = evaluator.view.state;
    const society::Character& character = evaluator.archetype.character;
    std::ranges::copy(state.needs[evaluator.id], present_.levels.begin());
    std::ranges::copy(state.goods.held.people[evaluator.id], present_.pockets.begin());
    present_.point = evaluator.nav_point().point;
    const NeedCurves curves(content_, state, evaluator.id);
    for (std::size_t need = 0; need < content_.needs.size(); ++need) {
        rates_[need] = static_cast<double>(curves.rate(need));
        weights_[need] = 1;
    }
    for (const auto& [need, weight] : character.need_weights) {
        weights_[need] = weight;
    }
    const WorldFacts facts = evaluator.facts_at({{}, 0});
    for (const society::Want& want : character.wants) {
        valuations_[want.item] = society::valuation_of(facts, want.item);
    }
    for (const society::Ambition& goal : content_.society.goals) {
        const double status = state.vars.own.people[evaluator.id][content_.vars[goal.var].column];
        if (!goal.has.empty() && static_cast<society::Ambition::Status>(status) == society::Ambition::Status::held) {
            goals_[goal_count_++] = &goal;
        }
    }
}

WorldFacts Forecast::facts_for(const ExpectedState& expected, const Candidate& candidate) const {
    WorldFacts facts = evaluator_.facts_at(candidate.goal);
    facts.partner = candidate.partner;
    facts.levels = expected.levels.data();
    facts.pockets = expected.pockets.data();
    return facts;
}

void Forecast::pass(ExpectedState& expected, double seconds, const Stage* stage, PlaceId place) const {
    const std::size_t situation = situation_of(evaluator_.archetype.trait_set, evaluator_.exposure_at(place));
    for (std::size_t need = 0; need < content_.needs.size(); ++need) {
        double rate = rates_[need] + (stage == nullptr || stage->rates.empty() ? 0 : stage->rates[need]);
        if (stage != nullptr && stage->channel != 0) {
            rate += present_rate(content_, evaluator_.view.state.history, situation, stage->channel, need);
        }
        expected.levels[need] = moved_by(expected.levels[need], rate * seconds);
    }
    expected.hours += seconds / hour;
}

bool Forecast::advance(ExpectedState& expected, const Candidate& candidate) const {
    const Activity& activity = activity_of(evaluator_, candidate.option);
    const WorldFacts facts = facts_for(expected, candidate);
    if (activity.minds_means && !activity.when.holds(facts)) {
        return false;
    }
    if (candidate.goal.place || candidate.partner) {
        const Point there = candidate.partner ? evaluator_.whereabouts(candidate.partner)
                                              : evaluator_.view.navigator.nav_point(candidate.goal.place).point;
        // The first walk has been measured by its route. Later walks are estimated as straight lines.
        const Length way = expected.hours == 0 ? candidate.goal.way : length_between(expected.point, there);
        pass(expected, static_cast<double>(evaluator_.walking_time(way)), nullptr, {});
        expected.point = there;
    }
    // Past a second walk the place is not known, so the deeds there are left out.
    bool elsewhere = false;
    for (const Stage& stage : activity.stages) {
        elsewhere = elsewhere || (stage.goes() && &stage > &activity.stages[activity.gathers ? 1 : 0]);
        if (!stage.stays()) {
            continue;
        }
        if (!stage.is_plain_stay() && !elsewhere &&
            !do_deeds(expected, facts, stage, evaluator_.archetype.chooser == Chooser::planner)) {
            return false;
        }
        pass(expected, stage.typical, &stage, candidate.goal.place);
    }
    return true;
}

double Forecast::discomfort(const ExpectedState& expected) const {
    double sum = 0;
    for (std::size_t need = 0; need < content_.needs.size(); ++need) {
        const double lack = 1 - (expected.levels[need] * (1.0 / full_level));
        sum += weights_[need] * lack * lack;
    }
    return sum;
}

double Forecast::worth(const ExpectedState& expected) const {
    double sum = -discomfort(expected);
    for (const society::Want& want : evaluator_.archetype.character.wants) {
        sum += valuations_[want.item].of(expected.pockets[want.item]);
    }
    for (const society::Ambition* goal : std::span(goals_).first(goal_count_)) {
        double share = 0;
        for (const auto& [item, count] : goal->has) {
            share += std::min<double>(expected.pockets[item], count) / count;
        }
        // Half of a goal's worth comes gradually with the goods, and the other half with the last of them.
        const auto parts = static_cast<double>(goal->has.size());
        sum += goal->worth * ((share / parts) + (share == parts ? 1 : 0)) / 2;
    }
    return sum;
}

double Forecast::gain(const ExpectedState& expected) const {
    ExpectedState idle = present_;
    pass(idle, expected.hours * hour, nullptr, {});
    return worth(expected) - worth(idle);
}

} // namespace populace::choosers

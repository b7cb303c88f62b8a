#include "choosers/forecast.hpp"

#include "people/needs.hpp"

namespace populace {
namespace {

Level moved_by(Level level, double change) {
    return static_cast<Level>(std::clamp<double>(level + change, -full_level, full_level));
}

/// The transfers of some deeds, as far as they touch the pockets.
void trade(const Dealing& dealing, std::span<Count> pockets) {
    const Deeds& deeds = dealing.deeds;
    for (const std::vector<Amount>* amounts : {&deeds.takes, &deeds.sells, &deeds.buys, &deeds.gives}) {
        const bool sale = amounts == &deeds.sells || amounts == &deeds.buys;
        const bool inward = amounts == &deeds.takes || amounts == &deeds.buys;
        for (const Amount& amount : *amounts) {
            const Count price = sale ? dealing.price(amount.of) : 0;
            const Count count = inward ? dealing.movable(amount, dealing.other, dealing.own, price)
                                       : -dealing.movable(amount, dealing.own, dealing.other, price);
            pockets[amount.of] += count;
            if (sale) {
                pockets[*dealing.facts.definitions->money] -= count * price;
            }
        }
    }
}

void produce(const Dealing& dealing, std::span<Count> pockets) {
    const Deeds& deeds = dealing.deeds;
    const auto gain = [&](const Amount& amount) {
        pockets[amount.of] += std::min(dealing.wanted(amount), most_count - pockets[amount.of]);
    };
    for (const std::vector<Amount>* amounts : {&deeds.uses, &deeds.drops, &deeds.loses}) {
        for (const Amount& amount : *amounts) {
            if (const Count count = dealing.wanted(amount); dealing.source_of(amount.of, count).person) {
                pockets[amount.of] -= std::min(count, pockets[amount.of]);
            }
        }
    }
    if (dealing.destination().person) {
        std::ranges::for_each(deeds.makes, gain);
    }
    std::ranges::for_each(deeds.earns, gain);
}

bool do_deeds(Prospect& prospect, const WorldFacts& facts, const Stage& stage) {
    constexpr Seconds most_batches = 8;
    // They expect to win.
    const Deeds& deeds = stage.contest ? stage.contest->won : stage.deeds;
    const Dealing dealing(facts, deeds);
    const bool other_known = facts.partner || !stage.together;
    const Seconds batches =
        stage.every > 0 ? std::min(static_cast<Seconds>(stage.typical) / stage.every, most_batches) : 1;
    for (Seconds batch = 0; batch < batches; ++batch) {
        if (!stage.contest && dealing.shortage(other_known)) {
            return stage.optional;
        }
        if (dealing.own.person && other_known) {
            trade(dealing, prospect.pockets);
        }
        for (const Amount& amount : other_known ? std::span<const Amount>{} : deeds.takes) {
            prospect.pockets[amount.of] += std::min(dealing.wanted(amount), dealing.room(dealing.own, amount.of));
        }
        produce(dealing, prospect.pockets);
        for (const Amount& change : deeds.changes) {
            prospect.levels[change.of] = moved_by(prospect.levels[change.of], change.value.value(facts) * full_level);
        }
    }
    return true;
}

} // namespace

Forecast::Forecast(Survey& survey) : survey_(survey), definitions_(survey.view.definitions) {
    const State& state = survey.view.state;
    const Character& character = survey.cohort.character;
    std::ranges::copy(state.needs[survey.id], present_.levels.begin());
    std::ranges::copy(state.goods.held.people[survey.id], present_.pockets.begin());
    present_.point = survey.spot().point;
    const NeedCurves curves(definitions_, state, survey.id);
    for (std::size_t need = 0; need < definitions_.needs.size(); ++need) {
        rates_[need] = static_cast<double>(curves.rate(need));
        weights_[need] = 1;
    }
    for (const auto& [need, weight] : character.need_weights) {
        weights_[need] = weight;
    }
    const WorldFacts facts = survey.facts_at({{}, 0});
    for (const Want& want : character.wants) {
        worths_[want.item] = want.worth.value(facts);
        plenties_[want.item] = std::max(want.plenty.value(facts), 0.01);
    }
    for (const Ambition& goal : definitions_.society.goals) {
        const double status = state.vars.own.people[survey.id][definitions_.vars[goal.var].column];
        if (!goal.has.empty() && static_cast<Ambition::Status>(status) == Ambition::Status::held) {
            goals_[goal_count_++] = &goal;
        }
    }
}

WorldFacts Forecast::facts_for(const Prospect& prospect, const Candidate& candidate) const {
    WorldFacts facts = survey_.facts_at(candidate.goal);
    facts.partner = candidate.partner;
    facts.levels = prospect.levels.data();
    facts.pockets = prospect.pockets.data();
    return facts;
}

void Forecast::pass(Prospect& prospect, double seconds, const Stage* stage, PlaceId place) const {
    const std::size_t situation = situation_of(survey_.cohort.nature, survey_.exposure_at(place));
    for (std::size_t need = 0; need < definitions_.needs.size(); ++need) {
        double rate = rates_[need] + (stage == nullptr || stage->rates.empty() ? 0 : stage->rates[need]);
        if (stage != nullptr && stage->channel != 0) {
            rate += present_rate(definitions_, survey_.view.state.history, situation, stage->channel, need);
        }
        prospect.levels[need] = moved_by(prospect.levels[need], rate * seconds);
    }
    prospect.hours += seconds / hour;
}

bool Forecast::advance(Prospect& prospect, const Candidate& candidate) const {
    const Activity& activity = activity_of(survey_, candidate.option);
    const WorldFacts facts = facts_for(prospect, candidate);
    if (activity.minds_means && !activity.when.holds(facts)) {
        return false;
    }
    if (candidate.goal.place || candidate.partner) {
        const Point there = candidate.partner ? survey_.whereabouts(candidate.partner)
                                              : survey_.view.space.spot(candidate.goal.place).point;
        const Length way = prospect.hours == 0 ? candidate.goal.way : length_between(prospect.point, there);
        pass(prospect, static_cast<double>(survey_.walking_time(way)), nullptr, {});
        prospect.point = there;
    }
    // Past a second walk the place is not known, so the deeds there are left out.
    bool elsewhere = false;
    for (const Stage& stage : activity.stages) {
        elsewhere = elsewhere || (stage.verb == Verb::go && &stage > &activity.stages[activity.gathers ? 1 : 0]);
        if (!stage.stays()) {
            continue;
        }
        if (stage.verb != Verb::stay && !elsewhere && !do_deeds(prospect, facts, stage)) {
            return false;
        }
        pass(prospect, stage.typical, &stage, candidate.goal.place);
    }
    return true;
}

double Forecast::discomfort(const Prospect& prospect) const {
    double sum = 0;
    for (std::size_t need = 0; need < definitions_.needs.size(); ++need) {
        const double lack = 1 - (prospect.levels[need] * (1.0 / full_level));
        sum += weights_[need] * lack * lack;
    }
    return sum;
}

double Forecast::worth(const Prospect& prospect) const {
    double sum = -discomfort(prospect);
    for (const Want& want : survey_.cohort.character.wants) {
        const double count = prospect.pockets[want.item];
        sum += worths_[want.item] * plenties_[want.item] * count / (count + plenties_[want.item]);
    }
    for (const Ambition* goal : std::span(goals_).first(goal_count_)) {
        double share = 0;
        for (const auto& [item, count] : goal->has) {
            share += std::min<double>(prospect.pockets[item], count) / count;
        }
        // Half of it comes with the goods, and half with the last of them.
        const auto parts = static_cast<double>(goal->has.size());
        sum += goal->worth * ((share / parts) + (share == parts ? 1 : 0)) / 2;
    }
    return sum;
}

double Forecast::gain(const Prospect& prospect) const {
    Prospect idle = present_;
    pass(idle, prospect.hours * hour, nullptr, {});
    return worth(prospect) - worth(idle);
}

} // namespace populace

#include "model/place_estimates.hpp"

namespace populace::inline model {
namespace {

bool is_of_a_place(Fact fact) { return static_cast<Source>(fact.source) == Source::place; }

Estimate unknown(Fact fact) {
    return static_cast<Aspect>(fact.aspect) == Aspect::item ? Estimate{0, Estimate::vast} : Estimate{};
}

} // namespace

Estimate estimate_at_any_place(const Expression& expression, const WorldFacts& facts, Length nearest) {
    return estimate(expression, [&](Fact fact) {
        if (is_fact(fact, PlaceFact::distance) && fact.subject == 0) {
            return Estimate{metres(nearest), Estimate::vast};
        }
        return is_of_a_place(fact) ? unknown(fact) : Estimate::exactly(facts.read(fact));
    });
}

Estimate estimate_for_anyone(const Expression& expression, const WorldFacts& facts) {
    return estimate(expression, [&](Fact fact) {
        const auto aspect = static_cast<Aspect>(fact.aspect);
        const bool lasts = aspect == Aspect::item || aspect == Aspect::var || aspect == Aspect::tag ||
                           aspect == Aspect::progress || is_fact(fact, PlaceFact::indoors);
        return is_of_a_place(fact) && fact.subject == 0 && lasts ? Estimate::exactly(facts.read(fact)) : unknown(fact);
    });
}

bool reads_distance(const Expression& expression) {
    return reads(expression, Source::place) && std::ranges::any_of(expression.steps, [](const Expression::Step& step) {
               return step.op == Op::read && is_fact(step.fact, PlaceFact::distance);
           });
}

} // namespace populace::inline model

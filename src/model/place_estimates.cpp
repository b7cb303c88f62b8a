// Bounds the value of an expression about a person and a place when only one of the two is known, so that a search can
// rule out many places, or one place for everyone, in one go. Each function reads the names that it can know exactly,
// and gives the others a wide range. Interval arithmetic then bounds the result.

#include "model/place_estimates.hpp"

namespace populace::inline model {
namespace {

bool is_of_a_place(Fact fact) { return static_cast<Source>(fact.source) == Source::place; }

/// Returns the bounds of a name whose value is not known. A count of items is at least 0, and anything else is
/// unbounded.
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
        // These values of a place are the same for everyone, and last until `PlaceChanges` next logs the place.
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

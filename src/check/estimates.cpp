// Implements `Estimator`, with which the warnings bound an expression without running the world. It gives each fact (a
// name that an expression reads, such as `world.hour`) the range of values that it can have, and interval arithmetic
// then gives a range for the result. That range may be too wide but never too narrow, so "never true" is certain.

#include "check/estimates.hpp"

#include "model/names.hpp"

namespace populace::check {
namespace {

constexpr double vast = Estimate::vast;

} // namespace

Estimator::Estimator(const Content& content) : content_(&content) {
    const Vocabulary vocabulary = make_vocabulary(content, {}, {}, {});
    role_ = vocabulary.names.at("self.role").fact;
    light_ = vocabulary.names.at("world.light").fact;
}

/// Returns the range of one fact. An archetype, if there is one, fixes the role, the traits and the tags.
Estimate Estimator::of(Fact fact, const Archetype* archetype) const {
    const auto source = static_cast<Source>(fact.source);
    const auto aspect = static_cast<Aspect>(fact.aspect);
    const auto known = [](bool holds) { return Estimate::exactly(truth(holds)); };
    if (archetype != nullptr && source == Source::traits && aspect == Aspect::trait) {
        return known((content_->trait_sets[archetype->trait_set].traits & bit(fact.index)) != 0);
    }
    if (archetype != nullptr && source == Source::self && aspect == Aspect::tag) {
        return known(std::ranges::binary_search(archetype->belongings.tags, fact.index));
    }
    if (archetype != nullptr && fact == role_) {
        return Estimate::exactly(archetype->role.index);
    }
    if (fact == light_ || source == Source::exposure || aspect == Aspect::trait || aspect == Aspect::tag) {
        return {0, 1};
    }
    switch (source) {
    case Source::clock: return {0, std::nextafter(24.0, 0.0)};
    case Source::needs: return {-1, 1};
    default: return aspect == Aspect::item ? Estimate{0, vast} : Estimate{};
    }
}

/// Estimates the expression. `given`, if it is not null, narrows the range of one fact.
Estimate Estimator::run(const Expression& expression, const Archetype* archetype, const Case* given) const {
    return estimate(expression, [&](Fact fact) {
        return given != nullptr && fact == given->fact ? given->value : of(fact, archetype);
    });
}

Estimate Estimator::of(const Expression& expression, const Archetype* archetype) const {
    return run(expression, archetype, nullptr);
}

/// Returns true if the condition is false for every value of `fact`. It splits the fact's range at the `cuts`, and
/// tries each cut and each stretch between two. "world.hour > 22 and world.hour < 6" may hold for 0 to 24 as a whole,
/// but fails for each piece that the cuts 6 and 22 make.
bool Estimator::fails_for_each_value(const Expression& condition, Fact fact, const std::set<double>& cuts) const {
    const Estimate whole = of(fact, nullptr);
    const auto fails = [&](double low, double high) {
        const Case part{fact, {std::max(low, whole.low), std::min(high, whole.high)}};
        return part.value.low > part.value.high || !run(condition, nullptr, &part).may_hold();
    };
    double from = whole.low;
    for (const double cut : cuts) {
        if (!fails(from, std::nextafter(cut, -vast)) || !fails(cut, cut)) {
            return false;
        }
        from = std::nextafter(cut, vast);
    }
    return fails(from, whole.high);
}

bool Estimator::never_holds(const Expression& condition) const {
    // A comparison is likely to change its answer at one of the condition's own constants, so cut there.
    std::set<double> cuts{0};
    for (const Expression::Step& step : condition.steps) {
        cuts.insert(step.value);
    }
    return !of(condition).may_hold() || std::ranges::any_of(condition.steps, [&](const Expression::Step& step) {
        return step.op == Op::read && fails_for_each_value(condition, step.fact, cuts);
    });
}

} // namespace populace::check

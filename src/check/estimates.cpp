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

Estimate Estimator::run(const Expression& expression, const Archetype* archetype, const Case* given) const {
    return estimate(expression, [&](Fact fact) {
        return given != nullptr && fact == given->fact ? given->value : of(fact, archetype);
    });
}

Estimate Estimator::of(const Expression& expression, const Archetype* archetype) const {
    return run(expression, archetype, nullptr);
}

/// Tries each of the cuts, and each stretch between two.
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
    std::set<double> cuts{0};
    for (const Expression::Step& step : condition.steps) {
        cuts.insert(step.value);
    }
    return !of(condition).may_hold() || std::ranges::any_of(condition.steps, [&](const Expression::Step& step) {
        return step.op == Op::read && fails_for_each_value(condition, step.fact, cuts);
    });
}

} // namespace populace::check

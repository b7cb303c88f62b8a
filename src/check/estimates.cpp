#include "check/estimates.hpp"

#include <cmath>

namespace populace {
namespace {

/// Far past any real value, yet the product of two is finite.
constexpr double vast = 1e100;
constexpr Estimate anything{-vast, vast};

bool is_same(Fact a, Fact b) {
    return a.source == b.source && a.aspect == b.aspect && a.index == b.index && a.subject == b.subject;
}

Estimate verdict(bool may_hold, bool may_fail) { return {may_fail ? 0.0 : 1.0, may_hold ? 1.0 : 0.0}; }
Estimate exactly(double value) { return {value, value}; }

Estimate spanning(std::initializer_list<double> values) {
    return {std::clamp(std::min(values), -vast, vast), std::clamp(std::max(values), -vast, vast)};
}

Estimate estimate(Op op, Estimate a) {
    switch (op) {
    case Op::negate: return {-a.high, -a.low};
    case Op::invert: return verdict(a.may_fail(), a.may_hold());
    case Op::abs: return {std::max({a.low, -a.high, 0.0}), std::max(a.high, -a.low)};
    case Op::floor: return {std::floor(a.low), std::floor(a.high)};
    default: return {-1, 1};
    }
}

Estimate estimate(Op op, Estimate a, Estimate b) {
    switch (op) {
    case Op::add: return spanning({a.low + b.low, a.high + b.high});
    case Op::subtract: return spanning({a.low - b.high, a.high - b.low});
    case Op::multiply: return spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Op::divide:
        return b.may_fail() ? anything : spanning({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    case Op::modulo: return spanning({0, b.low, b.high});
    case Op::less: return verdict(a.low < b.high, a.high >= b.low);
    case Op::at_most: return verdict(a.low <= b.high, a.high > b.low);
    case Op::greater: return estimate(Op::less, b, a);
    case Op::at_least: return estimate(Op::at_most, b, a);
    case Op::equal: return verdict(a.low <= b.high && b.low <= a.high, a.low != b.high || a.high != b.low);
    case Op::unequal: return estimate(Op::invert, estimate(Op::equal, a, b));
    case Op::both: return verdict(a.may_hold() && b.may_hold(), a.may_fail() || b.may_fail());
    case Op::either: return verdict(a.may_hold() || b.may_hold(), a.may_fail() && b.may_fail());
    case Op::min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    default: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    }
}

Estimate estimate(Op op, Estimate a, Estimate b, Estimate c) {
    if (op == Op::clamp) {
        return estimate(Op::min, estimate(Op::max, a, b), c);
    }
    if (a.may_hold() && a.may_fail()) {
        return spanning({b.low, b.high, c.low, c.high});
    }
    return a.may_hold() ? b : c;
}

} // namespace

Estimator::Estimator(const Definitions& definitions) : definitions_(&definitions) {
    const Vocabulary vocabulary = make_vocabulary(definitions, {}, {}, {});
    role_ = vocabulary.names.at("self.role").fact;
    light_ = vocabulary.names.at("world.light").fact;
}

Estimate Estimator::of(Fact fact, const Cohort* cohort) const {
    const auto source = static_cast<Source>(fact.source);
    const auto aspect = static_cast<Aspect>(fact.aspect);
    const auto known = [](bool holds) { return verdict(holds, !holds); };
    if (cohort != nullptr && source == Source::traits && aspect == Aspect::trait) {
        return known((definitions_->natures[cohort->nature].traits & bit(fact.index)) != 0);
    }
    if (cohort != nullptr && source == Source::self && aspect == Aspect::tag) {
        return known(std::ranges::binary_search(cohort->belongings.tags, fact.index));
    }
    if (cohort != nullptr && is_same(fact, role_)) {
        return exactly(cohort->role.index);
    }
    if (is_same(fact, light_) || source == Source::exposure || aspect == Aspect::trait || aspect == Aspect::tag) {
        return {0, 1};
    }
    switch (source) {
    case Source::clock: return {0, std::nextafter(24.0, 0.0)};
    case Source::needs: return {-1, 1};
    default: return aspect == Aspect::item ? Estimate{0, vast} : anything;
    }
}

Estimate Estimator::run(const Expression& expression, const Cohort* cohort, const Case* given) const {
    std::array<Estimate, limits::expression_depth> stack{exactly(expression.fixed)};
    std::size_t size = 0;
    for (const auto& [op, fact, value] : expression.steps) {
        if (op == Op::constant) {
            stack.at(size++) = exactly(value);
        } else if (op == Op::read) {
            stack.at(size++) = given != nullptr && is_same(fact, given->fact) ? given->value : of(fact, cohort);
        } else if (op < Op::add) {
            stack.at(size - 1) = estimate(op, stack.at(size - 1));
        } else if (op < Op::clamp) {
            size -= 1;
            stack.at(size - 1) = estimate(op, stack.at(size - 1), stack.at(size));
        } else {
            size -= 2;
            stack.at(size - 1) = estimate(op, stack.at(size - 1), stack.at(size), stack.at(size + 1));
        }
    }
    return stack.front();
}

Estimate Estimator::of(const Expression& expression, const Cohort* cohort) const {
    return run(expression, cohort, nullptr);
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

} // namespace populace

// Interval arithmetic for the operators of expressions. Given the lowest and highest value of each operand, these
// functions return bounds that hold every possible result, though the bounds may be wider than need be. A condition is
// [1, 1] if it surely holds, [0, 0] if it surely fails, and [0, 1] if it could do either.

#include "expr/estimate.hpp"

#include <cmath>

namespace populace::inline expr {
namespace {

/// Returns the bounds of a condition.
Estimate verdict(bool may_hold, bool may_fail) { return {may_fail ? 0.0 : 1.0, may_hold ? 1.0 : 0.0}; }

/// Returns the tightest bounds that hold all the values, clamped so that later products stay finite.
Estimate spanning(std::initializer_list<double> values) {
    return {std::clamp(std::min(values), -Estimate::vast, Estimate::vast),
            std::clamp(std::max(values), -Estimate::vast, Estimate::vast)};
}

} // namespace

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
    // A divisor that may be zero leaves the result unbounded.
    case Op::divide:
        return b.may_fail() ? Estimate{} : spanning({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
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
    // The operator is `if(a, b, c)`.
    if (a.may_hold() && a.may_fail()) {
        return spanning({b.low, b.high, c.low, c.high});
    }
    return a.may_hold() ? b : c;
}

} // namespace populace::inline expr

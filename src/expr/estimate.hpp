// Finds bounds on an expression's value when only bounds on its names are known (interval arithmetic). The warnings use
// it to find what can never happen, and the search for a place uses it to rule places out without trying each one.

#pragma once

#include "core/limits.hpp"
#include "expr/expression.hpp"

#include <array>

namespace populace::inline expr {

/// The least and the most that a value can be.
struct Estimate {
    /// Far past any real value, yet the product of two is finite.
    static constexpr double vast = 1e100;

    double low = -vast;
    double high = vast;

    static Estimate exactly(double value) { return {value, value}; }
    /// Returns true if the value may be other than 0, so that as a condition it may be true.
    bool may_hold() const { return low != 0 || high != 0; }
    /// Returns true if the value may be 0, so that as a condition it may be false.
    bool may_fail() const { return low <= 0 && high >= 0; }
    /// Returns true if the value may have the same sign as `factor`. A `factor` of 0 gives false.
    bool may_have_sign_of(double factor) const { return (factor > 0 && high > 0) || (factor < 0 && low < 0); }
};

/// These return the bounds of one operator's result, for one, two or three operands.
Estimate estimate(Op op, Estimate a);
Estimate estimate(Op op, Estimate a, Estimate b);
Estimate estimate(Op op, Estimate a, Estimate b, Estimate c);

/// Returns bounds on the value of an expression. `of_fact(fact)` must return the bounds of each name that it reads.
Estimate estimate(const Expression& expression, const auto& of_fact) {
    if (expression.constant()) {
        return Estimate::exactly(expression.fixed);
    }
    std::array<Estimate, limits::expression_depth> stack;
    std::size_t size = 0;
    for (const Expression::Step& step : expression.steps) {
        const Op op = step.op;
        if (op == Op::constant) {
            stack.at(size++) = Estimate::exactly(step.value);
        } else if (op == Op::read) {
            stack.at(size++) = of_fact(step.fact);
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

} // namespace populace::inline expr

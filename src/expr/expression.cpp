// Evaluates a compiled expression while the world runs. The steps are in postfix order and run on a small stack of
// doubles, without allocating. A condition is 1 or 0. The result is always finite: dividing by zero gives 0, NaN
// becomes 0, and anything else is clamped to within 1e12 of 0.

#include "expr/expression.hpp"

#include "core/limits.hpp"
#include "core/maths.hpp"

#include <array>

namespace populace::inline expr {
namespace {

double apply(Op op, double a) {
    switch (op) {
    case Op::negate: return -a;
    case Op::invert: return truth(a == 0);
    case Op::abs: return std::abs(a);
    case Op::floor: return std::floor(a);
    default: return sine_of_turns(a);
    }
}

double apply(Op op, double a, double b) {
    switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return b == 0 ? 0 : a / b;
    case Op::modulo: return b == 0 ? 0 : a - (b * std::floor(a / b));
    case Op::less: return truth(a < b);
    case Op::at_most: return truth(a <= b);
    case Op::greater: return truth(a > b);
    case Op::at_least: return truth(a >= b);
    case Op::equal: return truth(a == b);
    case Op::unequal: return truth(a != b);
    case Op::both: return truth(a != 0 && b != 0);
    case Op::either: return truth(a != 0 || b != 0);
    case Op::min: return std::min(a, b);
    default: return std::max(a, b);
    }
}

double apply(Op op, double a, double b, double c) {
    if (op == Op::clamp) {
        return std::min(std::max(a, b), c);
    }
    return a != 0 ? b : c;
}

} // namespace

void Expression::link_shortcuts() {
    std::vector<std::size_t> ends; // The last step of each operand on the stack.
    for (std::size_t i = 0; i < steps.size(); ++i) {
        steps[i].decides = 0;
        if (steps[i].op == Op::both || steps[i].op == Op::either) {
            const std::size_t left = ends[ends.size() - 2];
            steps[left].decides = static_cast<std::int32_t>(i - left);
        }
        ends.resize(ends.size() - operands_of(steps[i].op));
        ends.push_back(i);
    }
}

double Expression::run(const Facts& facts) const {
    std::array<double, limits::expression_depth> stack; // the compiler bounds the depth
    std::size_t size = 0;
    for (auto next = steps.begin(); next != steps.end(); ++next) {
        const Step& step = *next;
        if (step.op == Op::constant) {
            stack[size++] = step.value;
        } else if (step.op == Op::read) {
            stack[size++] = facts.read(step.fact);
        } else if (step.op < Op::add) {
            stack[size - 1] = apply(step.op, stack[size - 1]);
        } else if (step.op < Op::clamp) {
            size -= 1;
            stack[size - 1] = apply(step.op, stack[size - 1], stack[size]);
        } else {
            size -= 2;
            stack[size - 1] = apply(step.op, stack[size - 1], stack[size], stack[size + 1]);
        }
        while (next->decides != 0 && (stack[size - 1] != 0) == ((next + next->decides)->op == Op::either)) {
            stack[size - 1] = truth(stack[size - 1] != 0);
            next += next->decides;
        }
    }
    constexpr double largest = 1e12;
    return size == 0 || std::isnan(stack[0]) ? 0 : std::clamp(stack[0], -largest, largest);
}

} // namespace populace::inline expr

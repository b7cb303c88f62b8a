// A compiled expression from a world file, such as an activity's `when`, and the interface through which it reads the
// world. Expressions are compiled once at load and evaluated many times during play. Each name in one, such as
// `world.hour`, compiles to a `Fact`, and a `Facts` object supplies its present value.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace populace::inline expr {

class Facts;

/// What a name in an expression stands for. The code that adds the name gives these numbers their meaning, and
/// model/facts.hpp lists the sources and aspects.
struct Fact {
    std::uint8_t source = 0;   ///< Where the value comes from, such as the calendar or the person's home.
    std::uint8_t aspect = 0;   ///< What sort of thing the name reads, such as an item or a trait.
    std::uint16_t index = 0;   ///< Which one of that sort, such as the item's row.
    std::uint32_t subject = 0; ///< For a name such as `places.mill.open`: the subject's row plus 1. Otherwise 0.
    double (*reader)(const Facts&, Fact) = nullptr; ///< Returns the name's present value.

    bool operator==(const Fact&) const = default;
};

/// Returns the value that a condition has in an expression: 1 or 0.
constexpr double truth(bool holds) { return holds ? 1 : 0; }

/// A read-only view of the world, which supplies the value of each name.
class Facts {
public:
    virtual double read(Fact fact) const = 0;

    Facts() = default;
    Facts(const Facts&) = default;
    Facts(Facts&&) = default;
    Facts& operator=(const Facts&) = default;
    Facts& operator=(Facts&&) = default;
    virtual ~Facts() = default;
};

/// What one step does. The order matters, since evaluators tell the number of operands from an operator's position.
enum class Op : std::uint8_t {
    constant, ///< Pushes `Step::value`.
    read,     ///< Pushes the value of `Step::fact`.
    // one operand
    negate,
    invert, ///< `not`
    abs,
    floor,
    wave, ///< The sine of an angle in turns.
    // two operands
    add,
    subtract,
    multiply,
    divide,
    modulo,
    less,
    at_most,
    greater,
    at_least,
    equal,
    unequal,
    both,   ///< `and`
    either, ///< `or`
    min,
    max,
    // three operands
    clamp,
    choose, ///< `if(condition, a, b)`
};

/// Returns how many values a step takes off the stack.
constexpr std::size_t operands_of(Op op) {
    if (op < Op::negate) {
        return 0;
    }
    if (op < Op::add) {
        return 1;
    }
    return op < Op::clamp ? 2 : 3;
}

/// A compiled expression: a list of postfix steps, without loops.
struct Expression {
    struct Step {
        Op op = Op::constant;
        Fact fact;
        double value = 0;
        /// If this ends the left side of an `and` or an `or`: how many steps later that operator comes. Otherwise 0.
        std::int32_t decides = 0;
    };

    double fixed = 0;        ///< The value, when there are no steps.
    std::vector<Step> steps; ///< Empty if the expression reads no names.
    std::uint32_t reads = 0; ///< One bit for each `Fact::source` that the expression reads.
    std::string text;        ///< The expression as written, for messages.

    Expression() = default;
    explicit Expression(double value) : fixed(value) {}

    /// Sets each step's `decides`, so that the right side of an `and` or an `or` is skipped where it cannot matter.
    void link_shortcuts();

    bool constant() const { return steps.empty(); }
    /// Evaluates the expression. The result is always finite, and dividing by zero gives zero.
    double value(const Facts& facts) const { return steps.empty() ? fixed : run(facts); }
    bool holds(const Facts& facts) const { return value(facts) != 0; }

private:
    double run(const Facts& facts) const;
};

} // namespace populace::inline expr

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace populace::inline expr {

class Facts;

/// What a name in an expression stands for. The meaning of the numbers belongs to whoever made the name.
struct Fact {
    std::uint8_t source = 0;
    std::uint8_t aspect = 0;
    std::uint16_t index = 0;
    std::uint32_t subject = 0;                      ///< For a name with a subject: its row, plus 1.
    double (*reader)(const Facts&, Fact) = nullptr; ///< Gives the name's present value.

    bool operator==(const Fact&) const = default;
};

/// The value of a condition in an expression.
constexpr double truth(bool holds) { return holds ? 1 : 0; }

/// A read-only view that answers for the names.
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

enum class Op : std::uint8_t {
    constant,
    read,
    // one operand
    negate,
    invert,
    abs,
    floor,
    wave,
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
    both,
    either,
    min,
    max,
    // three operands
    clamp,
    choose,
};

/// A compiled expression: postfix steps without loops or jumps. Truth is 1 or 0.
struct Expression {
    struct Step {
        Op op = Op::constant;
        Fact fact;
        double value = 0;
    };

    double fixed = 0;        ///< The value, when there are no steps.
    std::vector<Step> steps; ///< Empty if it reads nothing.
    std::uint32_t reads = 0; ///< One bit for each source that it reads.
    std::string text;

    Expression() = default;
    explicit Expression(double value) : fixed(value) {}

    bool constant() const { return steps.empty(); }
    /// Always finite: dividing by zero gives zero.
    double value(const Facts& facts) const { return steps.empty() ? fixed : run(facts); }
    bool holds(const Facts& facts) const { return value(facts) != 0; }

private:
    double run(const Facts& facts) const;
};

} // namespace populace::inline expr

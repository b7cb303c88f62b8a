// Explains a condition clause by clause. A clause is one of the parts that `and` and `or` join. There are two steps, so
// that the simulation does little: it takes a `Snapshot` as it tests a condition for someone whom the game watches, and
// the API later turns that into text with `clauses_of`.

#pragma once

#include "expr/compiler.hpp"

#include <array>

namespace populace::inline expr {

/// The values that a condition read at one moment. It refers to the condition, which must outlive it. It allocates only
/// for a condition that reads more than 24 names.
class Snapshot final : public Facts {
public:
    Snapshot(const Expression& condition, const Facts& facts);

    const Expression& condition() const { return *condition_; }
    /// Returns the value that the fact had, or 0 if the condition does not read it.
    double read(Fact fact) const override;

private:
    const Expression* condition_;
    std::array<double, 24> values_{}; ///< What the condition's first names read, in the order of its steps.
    std::vector<double> more_values_; ///< The rest, which few conditions have.
};

struct Clause {
    std::string text; ///< As written, such as "world.weather == 'sun'".
    bool holds = false;
    std::string values; ///< Such as "world.weather is 'rain'". Empty if the clause is a bare name or reads none.
};

/// Returns the clauses in the order in which they are written. `vocabulary` must be the one that compiled the
/// condition. A condition that reads no names has no clauses.
std::vector<Clause> clauses_of(const Snapshot& snapshot, const Vocabulary& vocabulary);

/// Returns a number as a clause shows it, which is to three decimals unless that would make it 0.
std::string shown_number(double value);

} // namespace populace::inline expr

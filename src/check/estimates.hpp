// Lets the warnings ask what an expression could come to, such as whether a `when` can ever be true.

#pragma once

#include "expr/estimate.hpp"
#include "model/content.hpp"

namespace populace::check {

/// Bounds the values of expressions without running the world. It knows the ranges of the hour, the light, needs and
/// item counts. Whatever else the game can change may have any value.
class Estimator {
public:
    explicit Estimator(const Content& content);

    /// Returns a range that holds every value of the expression. Given an archetype (an entry of `[people]`), it uses
    /// the role, traits and tags of those people.
    Estimate of(const Expression& expression, const Archetype* archetype = nullptr) const;
    /// Returns true if the condition is certain to be false. Unlike `of`, it also finds a name that is asked to be two
    /// things at once, as in "world.hour > 22 and world.hour < 6".
    bool never_holds(const Expression& condition) const;

private:
    /// One name that an expression reads, held within a part of its range.
    struct Case {
        Fact fact;
        Estimate value;
    };

    Estimate of(Fact fact, const Archetype* archetype) const;
    Estimate run(const Expression& expression, const Archetype* archetype, const Case* given) const;
    bool fails_for_each_value(const Expression& condition, Fact fact, const std::set<double>& cuts) const;

    const Content* content_;
    Fact role_;  ///< `self.role`.
    Fact light_; ///< `world.light`.
};

} // namespace populace::check

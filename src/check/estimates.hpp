#pragma once

#include "expr/estimate.hpp"
#include "model/content.hpp"

namespace populace::check {

/// Bounds the values of expressions without running the world. Whatever the game can change may be anything.
class Estimator {
public:
    explicit Estimator(const Content& content);

    /// With an archetype, their role, traits and tags are known.
    Estimate of(const Expression& expression, const Archetype* archetype = nullptr) const;
    /// It also finds a name that is asked to be two things at once, as in "world.hour > 22 and world.hour < 6".
    bool never_holds(const Expression& condition) const;

private:
    /// A name, held within a part of its range.
    struct Case {
        Fact fact;
        Estimate value;
    };

    Estimate of(Fact fact, const Archetype* archetype) const;
    Estimate run(const Expression& expression, const Archetype* archetype, const Case* given) const;
    bool fails_for_each_value(const Expression& condition, Fact fact, const std::set<double>& cuts) const;

    const Content* content_;
    Fact role_;
    Fact light_;
};

} // namespace populace::check

// The world as a forecast supposes it to be at a later time. The calendar, the sky, the weather and the cycles follow
// from the seed and the time, so they are run forward. Goods, variables and other people are taken to stay as they are.

#pragma once

#include "model/facts.hpp"
#include "sim/view.hpp"

namespace populace::predict {

/// Gives expressions the values that their names would have for one imagined person at one time.
class Future final : public Facts {
public:
    using Levels = std::array<Level, limits::needs>;
    using Rates = std::array<double, limits::needs>;

    /// Runs the environment from `from` to `to`.
    Future(const View& view, PersonId id, Seconds from, Seconds to);

    /// Moves to that time, which may be earlier than the last.
    void set_time(Seconds time);
    /// Returns the imagined person, for the caller to change. Expressions read its `at`, `top`, `last` and `exposure`.
    Person& person() { return imagined_.people[PersonId(0)]; }
    Levels& levels() { return levels_; }

    /// Evaluates an expression for the imagined person, with `place` as the place that it is about.
    double value(const Expression& expression, PlaceId place);
    /// Returns what the environment does to each need of the person in that exposure, per game hour.
    const Rates& rates(Exposure exposure);

    double read(Fact fact) const override;

private:
    struct Moment {
        Environment environment;
        std::array<std::optional<Rates>, exposure_count> rates{};
    };

    const View& view_;
    std::size_t trait_set_;
    /// A state that has only a clock, an environment, the world's variables and the imagined person.
    State imagined_;
    Levels levels_{};
    WorldFacts real_facts_;
    WorldFacts imagined_facts_;
    Seconds step_;
    Seconds first_step_;
    std::vector<Moment> moments_;
    std::size_t moment_ = 0; ///< The moment whose environment `imagined_` has on loan.
};

} // namespace populace::predict

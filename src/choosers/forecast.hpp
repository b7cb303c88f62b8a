// Looking ahead for the `priorities` and `planner` choosers: what a person would have and feel after some activities,
// and how much better off that would leave them. A forecast changes nothing in the world.

#pragma once

#include "features/society/queries.hpp"
#include "sim/decision.hpp"
#include "sim/option_evaluator.hpp"

namespace populace::choosers {

/// The state that a person expects to be in after some activities.
struct ExpectedState {
    std::array<Level, limits::needs> levels;
    std::array<goods::Count, limits::planned_items> pockets; ///< How many of each item they would hold.
    Point point;                                             ///< Where they would be.
    double hours = 0;                                        ///< Game hours from the present.
    /// What partners would gain, each weighted by the person's opinion of them, from -1 to 1.
    double others = 0;
};

/// Predicts for one person, from the same deeds and effects that the simulation goes by. Places and partners are taken
/// to stay as the person believes them to be at present.
class Forecast {
public:
    explicit Forecast(OptionEvaluator& evaluator);

    const ExpectedState& present() const { return present_; }
    /// Moves an expected state on through the candidate's walk and activity. Returns false if the activity could not be
    /// done from that state, which may then be partly advanced.
    bool advance(ExpectedState& expected, const Candidate& candidate) const;
    /// Returns how much more the state is worth to the person than idling for as long would be.
    double gain(const ExpectedState& expected) const;
    /// Returns the sum over the needs of weight x (1 - level) squared.
    double discomfort(const ExpectedState& expected) const;

private:
    /// Returns the value of the state: that of its goods and of the goals that those would reach, less its discomfort.
    double worth(const ExpectedState& expected) const;
    /// Returns what expressions read at the candidate's place, with the needs and goods of the expected state.
    WorldFacts facts_for(const ExpectedState& expected, const Candidate& candidate) const;
    /// Lets that many game seconds pass, in a stage at the place or, if `stage` is null, walking or idling.
    void pass(ExpectedState& expected, double seconds, const Stage* stage, PlaceId place) const;

    OptionEvaluator& evaluator_;
    const Content& content_;
    ExpectedState present_{};
    std::array<double, limits::needs> rates_{}; ///< Levels per game second, while the person does nothing.
    std::array<double, limits::needs> weights_{};
    std::array<society::Valuation, limits::planned_items> valuations_{}; ///< By item.
    /// The goals that the person holds and that ask for goods.
    std::array<const society::Ambition*, limits::goals> goals_{};
    std::size_t goal_count_ = 0;
};

} // namespace populace::choosers

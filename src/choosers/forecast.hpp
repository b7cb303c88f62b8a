#pragma once

#include "sim/decision.hpp"
#include "sim/option_evaluator.hpp"

namespace populace::choosers {

/// What someone expects to have and to feel after some activities.
struct OpenOption {
    std::array<Level, limits::needs> levels;
    std::array<goods::Count, limits::planned_items> pockets;
    Point point;
    double hours = 0;
};

/// Works out what activities would do for one person, from the deeds and effects that the executor goes by, and what
/// that is worth to them. Places and partners are taken to stay as they are believed to be now.
class Forecast {
public:
    explicit Forecast(OptionEvaluator& evaluator);

    const OpenOption& present() const { return present_; }
    /// Moves a prospect on through the candidate's activity. False if it could not be done from there.
    bool advance(OpenOption& open_option, const Candidate& candidate) const;
    /// How much better off it leaves them than letting as much time pass.
    double gain(const OpenOption& open_option) const;
    double discomfort(const OpenOption& open_option) const;

private:
    /// Their needs, their goods and the goals that those would reach.
    double worth(const OpenOption& open_option) const;
    WorldFacts facts_for(const OpenOption& open_option, const Candidate& candidate) const;
    void pass(OpenOption& open_option, double seconds, const Stage* stage, PlaceId place) const;

    OptionEvaluator& evaluator_;
    const Content& content_;
    OpenOption present_{};
    std::array<double, limits::needs> rates_{}; ///< Per game second, while they do nothing.
    std::array<double, limits::needs> weights_{};
    std::array<double, limits::planned_items> worths_{};
    std::array<double, limits::planned_items> plenties_{};
    std::array<const society::Ambition*, limits::goals> goals_{}; ///< Those that they hold and that ask for goods.
    std::size_t goal_count_ = 0;
};

} // namespace populace::choosers

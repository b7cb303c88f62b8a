#pragma once

#include "choosers/choosers.hpp"

namespace populace {

/// What someone expects to have and to feel after some activities.
struct Prospect {
    std::array<Level, limits::needs> levels;
    std::array<Count, limits::planned_items> pockets;
    Point point;
    double hours = 0;
};

/// Works out what activities would do for one person, from the deeds and effects that the executor goes by, and what
/// that is worth to them. Places and partners are taken to stay as they are believed to be now.
class Forecast {
public:
    explicit Forecast(Survey& survey);

    const Prospect& present() const { return present_; }
    /// Moves a prospect on through the candidate's activity. False if it could not be done from there.
    bool advance(Prospect& prospect, const Candidate& candidate) const;
    /// How much better off it leaves them than letting as much time pass.
    double gain(const Prospect& prospect) const;
    double discomfort(const Prospect& prospect) const;

private:
    /// Their needs, their goods and the goals that those would reach.
    double worth(const Prospect& prospect) const;
    WorldFacts facts_for(const Prospect& prospect, const Candidate& candidate) const;
    void pass(Prospect& prospect, double seconds, const Stage* stage, PlaceId place) const;

    Survey& survey_;
    const Definitions& definitions_;
    Prospect present_{};
    std::array<double, limits::needs> rates_{}; ///< Per game second, while they do nothing.
    std::array<double, limits::needs> weights_{};
    std::array<double, limits::planned_items> worths_{};
    std::array<double, limits::planned_items> plenties_{};
    std::array<const Ambition*, limits::goals> goals_{}; ///< Those that they hold and that ask for goods.
    std::size_t goal_count_ = 0;
};

} // namespace populace

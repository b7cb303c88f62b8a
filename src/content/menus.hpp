#pragma once

#include "content/reading.hpp"

namespace populace {

/// What a role and an entry of people say together, before it is compiled.
struct Habits {
    std::vector<ActivityId> activities;
    std::uint64_t traits = 0;
    std::map<std::string, ScheduleId> periods;
    double threshold = -0.2;
};

/// Works out once, for each cohort, whatever a choice would otherwise have to derive again.
class Menus {
public:
    explicit Menus(Reading& reading);

    /// Fills in the cohort's nature, options and reflexes, and widens the world's side tables to suit.
    void compile(const Habits& habits, Cohort& cohort);

private:
    std::size_t nature_of(std::uint64_t traits);
    Schedule period_of(const Activity& activity, const Habits& habits, const Cohort& cohort) const;
    Option make_option(ActivityId id, const Habits& habits, const Cohort& cohort);
    void add_reflexes(Cohort& cohort);

    Reading& reading_;
    Definitions& out_;
    std::vector<Schedule> kind_hours_; ///< When any place of each kind is open.
};

} // namespace populace

// The time of those whom a survey leaves out, such as children, which the comparison takes off the world's totals.
#pragma once

#include "common/simulation.hpp"

#include <map>

namespace populace::tools::report {

/// Follows the people whose role has `user.surveyed = false` by their events. With no such role it listens to nothing.
class Unsurveyed {
public:
    explicit Unsurveyed(const Simulation& simulation);

    /// Takes in the events of one step.
    void read(const std::vector<populace_event>& events);
    /// Counts everyone's time up to the present. Call it as the run ends.
    void finish();
    /// Returns person-seconds by activity, then idling, between two times of day, as `Summary::between` does.
    std::vector<double> between(double from, double to) const;

private:
    struct Doing {
        std::int32_t activity = -1;
        double since = 0;
    };

    /// Counts the time from `doing.since` to `until`, and moves `since` up to it.
    void count(Doing& doing, double until);

    const Simulation& simulation_;
    std::vector<bool> is_left_out_; ///< By role.
    std::map<std::uint64_t, Doing> people_;
    std::uint32_t population_;
    std::vector<std::vector<double>> slots_; ///< For each of `Summary`'s slots of the day.
};

} // namespace populace::tools::report

#pragma once

#include "common/simulation.hpp"

#include <array>

namespace populace::tools {

/// Who did what by the hour, and the totals of a run.
class Summary {
public:
    explicit Summary(const Simulation& simulation);

    /// Books the time since the last sample to the hour in which that was taken.
    void sample();

    /// For this run alone: one for each activity, then one for idling.
    std::vector<populace_tally> totals() const;
    double person_seconds() const;

    void print_heading() const;
    void print_hours() const;
    void print_totals() const;

private:
    struct Hour {
        double seconds = 0;
        std::vector<double> spent; ///< Person-seconds by activity, then idling, then walking.
        std::string sky;
    };

    std::string row_name(std::size_t row) const;

    const Simulation& simulation_;
    populace_environment start_;
    double sampled_at_;
    std::string sky_;
    std::vector<populace_tally> first_;
    std::vector<populace_tally> last_;
    std::uint32_t people_; ///< At the start.
    std::array<Hour, 24> hours_;
};

} // namespace populace::tools

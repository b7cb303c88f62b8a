#pragma once

#include "common/simulation.hpp"

#include <array>

namespace populace::tools {

inline std::size_t hour_of(double time) { return static_cast<std::size_t>(time / hour) % 24; }
/// The positions of the values, largest first.
std::vector<std::size_t> ranked(const std::vector<double>& values);

/// Who did what by the hour, and the totals of a run.
class Summary {
public:
    /// The finest division of the day, in seconds.
    static constexpr double slot = 300;

    struct Spent {
        double seconds = 0;          ///< Of the run.
        std::vector<double> staying; ///< Person-seconds by activity, then idling.
        std::vector<double> walking;

        /// By activity, then idling, then all walking.
        std::vector<double> rows() const;
    };

    explicit Summary(const Simulation& simulation);

    /// Books the time since the last sample to the slot in which that was taken.
    void sample();
    /// Between two times of the clock, on all days. They may lie either side of midnight.
    Spent between(double from, double to) const;
    /// For a position in `Spent::rows`.
    std::string row_name(std::size_t row) const;

    /// For this run alone: one for each activity, then one for idling.
    std::vector<populace_tally> totals() const;
    double person_seconds() const;

    void print_heading() const;
    void print_hours() const;
    void print_totals() const;

private:
    const Simulation& simulation_;
    populace_environment start_;
    double sampled_at_;
    std::string sky_;
    std::vector<populace_tally> first_;
    std::vector<populace_tally> last_;
    std::uint32_t people_; ///< At the start.
    std::vector<Spent> slots_;
    std::array<std::string, 24> skies_;
};

} // namespace populace::tools

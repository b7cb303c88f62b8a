// The summary of a run, which `run` prints and which the report and sweeps read.
#pragma once

#include "common/simulation.hpp"

#include <array>

namespace populace::tools {

inline std::size_t hour_of(double time) { return static_cast<std::size_t>(time / hour) % 24; }
/// Returns the indices of the values, largest value first.
std::vector<std::size_t> ranked(const std::vector<double>& values);

/// Records how many people did each activity at each time of day, and the totals of a run.
class Summary {
public:
    /// The finest division of the day, in seconds.
    static constexpr double slot = 300;

    struct Spent {
        double seconds = 0;          ///< How much of the run fell in this part of the day.
        std::vector<double> staying; ///< Person-seconds by activity, then idling.
        std::vector<double> walking;

        /// Returns person-seconds for each activity, then idling, then all walking.
        std::vector<double> rows() const;
    };

    explicit Summary(const Simulation& simulation);

    /// Adds the time since the last sample to the slot of the day in which that last sample was taken.
    void sample();
    /// Returns the time spent between two times of day, summed over all days. The range may cross midnight.
    Spent between(double from, double to) const;
    /// Returns the name for an index into `Spent::rows`.
    std::string row_name(std::size_t row) const;

    /// Returns a tally for each activity, then one for idling. They count this run only, and nothing from a save.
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
    std::uint32_t people_; ///< The population at the start.
    std::vector<Spent> slots_;
    std::array<std::string, 24> skies_;
};

} // namespace populace::tools

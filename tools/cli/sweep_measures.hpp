// What a sweep measures in each run, and its statistics over seeds.
#pragma once

#include "common/simulation.hpp"

#include <functional>
#include <map>

namespace populace::tools {

/// The figures of one run, keyed by their paths in `run --json`.
using Measures = std::map<std::string, double>;

/// Runs the world for `seconds` and measures it. `go_on` is called with the fraction done, and returns false to stop.
/// No skip is longer than `stride` game seconds.
Measures measure_run(const Simulation& simulation, double seconds, const std::function<bool(double)>& go_on,
                     double stride = hour);
/// Returns whether a measure exists only once its event has happened, as "died.hunger" does.
bool counts_happenings(std::string_view name);

/// Rounds to six decimals, which a spreadsheet preserves. Every measure is rounded when it is taken, so it passes
/// through a shard unchanged.
double to_millionths(double value);
std::string figure_text(double value);

struct Spread {
    double mean = 0;
    std::optional<double> sd; ///< The sample standard deviation, which a single run lacks.
    double min = 0;
    double max = 0;
};

/// The measures of many runs. A measure that a run lacks counts as 0.
class SweepResults {
public:
    explicit SweepResults(std::size_t runs) : runs_(runs) {}

    void set(std::size_t run, const Measures& measures);
    /// Returns the measures' names, sorted so that the order in which runs finished does not affect the output.
    std::vector<std::string> names() const;
    double value(const std::string& name, std::size_t run) const;
    Spread spread(const std::string& name, std::size_t first_run, std::size_t count) const;

private:
    std::size_t runs_;
    std::map<std::string, std::vector<double>> columns_;
};

} // namespace populace::tools

#pragma once

#include "common/simulation.hpp"

#include <functional>
#include <map>

namespace populace::tools {

/// The figures of one run, by their paths in `run --json`.
using Measures = std::map<std::string, double>;

/// Runs the world on. `go_on` hears the share that is done now and then, and may end the run early.
Measures measure_run(const Simulation& simulation, double seconds, const std::function<bool(double)>& go_on);
/// Whether a measure of this name is there only once the thing has happened, as a cause of death is.
bool counts_happenings(std::string_view name);

/// To six decimals, which a spreadsheet keeps. Measures are rounded so at once, and thus pass through a shard
/// unchanged.
double to_millionths(double value);
std::string figure_text(double value);

struct Spread {
    double mean = 0;
    std::optional<double> sd; ///< Of the sample, so there is none for one run.
    double min = 0;
    double max = 0;
};

/// The measures of many runs. A run that lacks a measure has 0 of it.
class SweepResults {
public:
    explicit SweepResults(std::size_t runs) : runs_(runs) {}

    void set(std::size_t run, const Measures& measures);
    /// Sorted, so that the order in which runs came in leaves no trace.
    std::vector<std::string> names() const;
    double value(const std::string& name, std::size_t run) const;
    Spread spread(const std::string& name, std::size_t first_run, std::size_t count) const;

private:
    std::size_t runs_;
    std::map<std::string, std::vector<double>> columns_;
};

} // namespace populace::tools

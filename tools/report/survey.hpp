// Reads a time-use survey from CSV, for `run --against`.
#pragma once

#include "common/simulation.hpp"

#include <cmath>
#include <string>
#include <vector>

namespace populace::tools::report {

/// A table of how people spend the day.
struct Survey {
    struct Row {
        double time = 0;              ///< Seconds since midnight.
        double length = 0;            ///< The length of a range that begins at `time`, or 0 for a single time.
        std::vector<double> shares{}; ///< The share of people in each category, from 0 to 1.

        double middle() const { return std::fmod(time + (length / 2), day); }
    };

    std::string file;
    std::vector<std::string> categories{}; ///< The names, converted to keys.
    std::vector<Row> rows{};               ///< Sorted by `Row::middle`.
};

/// `encoding` is the value of --encoding, if any. Throws Failure.
Survey read_survey(const std::string& path, const std::string& encoding);

} // namespace populace::tools::report

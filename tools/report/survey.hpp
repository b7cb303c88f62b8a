#pragma once

#include <string>
#include <vector>

namespace populace::tools::report {

/// A table of how people spend the day.
struct Survey {
    struct Row {
        double time = 0;              ///< Seconds since midnight.
        std::vector<double> shares{}; ///< By category, from 0 to 1.
    };

    std::string file;
    std::vector<std::string> categories{}; ///< As keys.
    std::vector<Row> rows{};               ///< In order of time.
};

/// Throws Failure.
Survey read_survey(const std::string& path);

} // namespace populace::tools::report

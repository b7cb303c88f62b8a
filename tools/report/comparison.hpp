// Compares a run with a time-use survey, for `run --against`.
#pragma once

#include "report/summary.hpp"
#include "report/survey.hpp"
#include "report/unsurveyed.hpp"

namespace populace::tools::report {

/// How a run's people spent each time of day, beside a survey's figures.
struct Comparison {
    struct Category {
        std::string name;
        double minutes = 0; ///< Minutes a day for one person.
        double survey_minutes = 0;
    };
    struct Row {
        double time = 0;            ///< The survey's time, or the start of its range.
        double middle = 0;          ///< The middle of the span that was compared.
        std::vector<double> ours{}; ///< The share of people in each category, from 0 to 1.
        std::vector<double> theirs{};
        double difference = 0; ///< Half the summed absolute difference, in percentage points.
    };

    std::string file;
    std::vector<Category> categories{}; ///< The survey's categories, then those that only the world has.
    std::vector<Row> rows{};            ///< The survey's rows whose time the run covered.
    std::size_t rows_missed = 0;
    double minutes_covered = 0;
    std::vector<std::string> warnings{};

    /// These two require at least one row.
    double mean() const;
    const Row& worst() const;
    /// Returns the result in a sentence or two.
    std::string verdict() const;
    void print() const;
};

/// Returns a warning for each category that only the survey or only the world has.
std::vector<std::string> unmatched(const Survey& survey, const Simulation& simulation);
Comparison compare(const Survey& survey, const Simulation& simulation, const Summary& summary,
                   const Unsurveyed& unsurveyed);

} // namespace populace::tools::report

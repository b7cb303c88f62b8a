#pragma once

#include "report/summary.hpp"
#include "report/survey.hpp"

namespace populace::tools::report {

/// A run's hours beside a survey's.
struct Comparison {
    struct Category {
        std::string name;
        double minutes = 0; ///< A day, for one person.
        double survey_minutes = 0;
    };
    struct Row {
        double time = 0;            ///< The survey's time, or the start of its range.
        double middle = 0;          ///< Of the time that was compared.
        std::vector<double> ours{}; ///< By category, from 0 to 1.
        std::vector<double> theirs{};
        double difference = 0; ///< Half the summed absolute difference, in points.
    };

    std::string file;
    std::vector<Category> categories{}; ///< The survey's, then those that only the world has.
    std::vector<Row> rows{};            ///< Those whose hour anyone lived in.
    std::size_t rows_missed = 0;
    double minutes_covered = 0;
    std::vector<std::string> warnings{};

    /// These two need a row.
    double mean() const;
    const Row& worst() const;
    /// The result in a sentence or two.
    std::string verdict() const;
    void print() const;
};

/// A sentence for each category that only one side has.
std::vector<std::string> unmatched(const Survey& survey, const Simulation& simulation);
Comparison compare(const Survey& survey, const Simulation& simulation, const Summary& summary);

} // namespace populace::tools::report

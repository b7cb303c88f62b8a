// Matches activities to a survey's categories, and measures the difference at each time of day.
#include "report/comparison.hpp"

#include "common/wording.hpp"
#include "import/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace populace::tools::report {
namespace {

constexpr std::string_view no_category = "(none)";

struct Matching {
    std::vector<std::string> names;     ///< The survey's categories, then the others.
    std::vector<std::size_t> columns{}; ///< An index into `names` for each activity, then one for idling.
};

Matching match(const Survey& survey, const Simulation& simulation) {
    Matching matching{survey.categories};
    std::vector<std::string> letters;
    std::ranges::transform(survey.categories, std::back_inserter(letters), letters_of);
    const std::string_view rest = std::ranges::count(letters, "other") > 0 ? "other" : no_category;
    std::vector<const char*> categories = simulation.names(POPULACE_CATEGORIES);
    categories.push_back("");
    for (const std::string_view category : categories) {
        const std::string name(category.empty() ? rest : category);
        const std::string wanted = name == no_category ? name : letters_of(name);
        const auto column = static_cast<std::size_t>(std::ranges::find(letters, wanted) - letters.begin());
        if (column == letters.size()) {
            letters.push_back(wanted);
            matching.names.push_back(name);
        }
        matching.columns.push_back(column);
    }
    return matching;
}

/// Returns the seconds that a row stands for: its range, else the gap to the nearest row, else an hour.
double span_of(const std::vector<Survey::Row>& rows, std::size_t index) {
    if (rows[index].length > 0) {
        return rows[index].length;
    }
    const auto gap_after = [&rows](std::size_t row) {
        return std::fmod(rows[(row + 1) % rows.size()].time - rows[row].time + day, day);
    };
    return rows.size() == 1 ? hour : std::min(gap_after(index), gap_after((index + rows.size() - 1) % rows.size()));
}

} // namespace

std::vector<std::string> unmatched(const Survey& survey, const Simulation& simulation) {
    const Matching matching = match(survey, simulation);
    std::vector<std::string> warnings;
    std::vector<std::string> unused;
    for (std::size_t i = 0; i < matching.names.size(); ++i) {
        const std::string name = in_quotes(matching.names[i]);
        if (std::ranges::count(matching.columns, i) == 0) {
            unused.push_back(name);
        } else if (i >= survey.categories.size() && matching.names[i] != no_category) {
            warnings.push_back(
                fmt::format("the table has no column {}, so all time in that category counts as a difference", name));
        }
    }
    if (!unused.empty()) {
        warnings.insert(warnings.begin(), fmt::format("no activity has the category {}; give one category = {}",
                                                      fmt::join(unused, " or "), unused.front()));
    }
    return warnings;
}

Comparison compare(const Survey& survey, const Simulation& simulation, const Summary& summary,
                   const Unsurveyed& unsurveyed) {
    const Matching matching = match(survey, simulation);
    Comparison result{survey.file};
    result.warnings = unmatched(survey, simulation);
    for (const std::string& name : matching.names) {
        result.categories.push_back({name});
    }
    for (std::size_t index = 0; index < survey.rows.size(); ++index) {
        const Survey::Row& surveyed = survey.rows[index];
        Comparison::Row row{surveyed.time, surveyed.middle(), std::vector<double>(matching.names.size()),
                            surveyed.shares};
        row.theirs.resize(row.ours.size());
        const double reach = (surveyed.length > 0 ? surveyed.length : hour) / 2;
        const Summary::Spent spent = summary.between(row.middle - reach, row.middle + reach);
        const std::vector<double> left_out = unsurveyed.between(row.middle - reach, row.middle + reach);
        double whole = 0;
        for (std::size_t i = 0; i < matching.columns.size(); ++i) {
            const double seconds = std::max(spent.staying[i] + spent.walking[i] - left_out[i], 0.0);
            row.ours[matching.columns[i]] += seconds;
            whole += seconds;
        }
        if (whole <= 0) {
            ++result.rows_missed;
            continue;
        }
        const double minutes = span_of(survey.rows, index) / 60;
        result.minutes_covered += minutes;
        for (std::size_t i = 0; i < row.ours.size(); ++i) {
            row.ours[i] /= whole;
            row.difference += 50 * std::abs(row.ours[i] - row.theirs[i]);
            result.categories[i].minutes += row.ours[i] * minutes;
            result.categories[i].survey_minutes += row.theirs[i] * minutes;
        }
        result.rows.push_back(std::move(row));
    }
    // Drop the "(none)" category if it is empty. It is last unless some activity has no category.
    if (const Comparison::Category& last = result.categories.back(); last.name == no_category && last.minutes == 0) {
        result.categories.pop_back();
    }
    return result;
}

double Comparison::mean() const {
    double sum = 0;
    for (const Row& row : rows) {
        sum += row.difference;
    }
    return sum / static_cast<double>(rows.size());
}

const Comparison::Row& Comparison::worst() const { return *std::ranges::max_element(rows, {}, &Row::difference); }

std::string Comparison::verdict() const {
    if (rows.empty()) {
        return "The run covers none of the table's times.";
    }
    std::string text = fmt::format("The difference is {:.1f} points on average, and {:.1f} at worst, at {}.", mean(),
                                   worst().difference, clock_text(worst().time));
    if (rows_missed > 0) {
        text += fmt::format(" The run covers only {} of the table's {} times, and the minutes are of those.",
                            rows.size(), rows.size() + rows_missed);
    } else if (std::round(minutes_covered) < day / 60) {
        text += fmt::format(" The table's times stand for only {} of a day, and the minutes are of that part.",
                            duration_text(std::round(minutes_covered) * 60));
    }
    return text;
}

void Comparison::print() const {
    constexpr std::size_t per_line = 6;
    fmt::print("\nAgainst {}\n  {}\n", file, verdict());
    if (rows.empty()) {
        return;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        fmt::print("  {} {:>5.1f}{}", clock_text(rows[i].time), rows[i].difference,
                   (i + 1) % per_line == 0 || i + 1 == rows.size() ? "\n" : "  ");
    }
    std::size_t width = 12;
    for (const Category& category : categories) {
        width = std::max(width, category.name.size());
    }
    fmt::print("\n{:<{}}  {:>7}  {:>7}  {:>10}\n", "Minutes a day", width + 2, "ours", "survey", "difference");
    for (const Category& category : categories) {
        fmt::print("  {:<{}}  {:>7.0f}  {:>7.0f}  {:>+10}\n", category.name, width, category.minutes,
                   category.survey_minutes, std::lround(category.minutes - category.survey_minutes));
    }
}

} // namespace populace::tools::report

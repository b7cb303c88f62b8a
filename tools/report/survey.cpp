#include "report/survey.hpp"

#include "cli/wording.hpp"
#include "common/failure.hpp"
#include "import/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numeric>
#include <span>

namespace populace::tools::report {
namespace {

constexpr std::string_view table_form =
    "give a table with the hour in its first column, and a column for each category";
constexpr std::size_t most_categories = 100;
/// Published tables are rounded.
constexpr double sum_tolerance = 0.03;

Sheet survey_sheet(const std::string& path) {
    try {
        return read_sheet({path, read_file(path, 1, table_form)});
    } catch (const Failure& failure) {
        // The reader's advice is meant for those who import.
        const std::string_view message = failure.what();
        const std::size_t advice = message.rfind("; give a task table");
        if (advice == std::string_view::npos) {
            throw;
        }
        throw Failure(fmt::format("{}; {}", message.substr(0, advice), table_form));
    }
}

std::optional<double> clock_in(std::string text) {
    double time = -1;
    if (const std::optional<Number> number = number_in(text)) {
        // "7.30" could be half past seven or 7.3 hours.
        time = number->value == std::floor(number->value) ? number->value * hour : -1;
    } else {
        if (text.find_first_of("mM") != std::string::npos) {
            std::erase(text, '.');
        }
        if (populace_parse_time(text.c_str(), &time, nullptr, nullptr) != POPULACE_OK) {
            return std::nullopt;
        }
    }
    return time >= 0 && time <= day ? std::optional(std::fmod(time, day)) : std::nullopt;
}

std::optional<Number> share_in(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("% ") + 1);
    return number_in(text);
}

std::size_t first_filled(const Row& row) {
    return static_cast<std::size_t>(
        std::ranges::find_if(row.cells, [](const Cell& cell) { return !cell.text.empty(); }) - row.cells.begin());
}

/// Titles, headings and footnotes have no figures after their first cell.
bool has_figures(const Row& row) {
    return std::ranges::any_of(std::span(row.cells).subspan(first_filled(row) + 1),
                               [](const Cell& cell) { return share_in(cell.text).has_value(); });
}

bool begins_with_time(const Row& row) { return clock_in(row.cells[first_filled(row)].text).has_value(); }

class SurveyReader {
public:
    explicit SurveyReader(const std::string& path) : sheet_(survey_sheet(path)), survey_{path} {}

    Survey read() && {
        const std::vector<Row>& rows = sheet_.rows;
        auto first =
            std::ranges::find_if(rows, [](const Row& row) { return has_figures(row) && begins_with_time(row); });
        first = first == rows.end() ? std::ranges::find_if(rows, has_figures) : first;
        if (first == rows.end()) {
            refuse(sheet_.file, rows.front().where(), fmt::format("there are no figures; {}", table_form));
        }
        while (first != rows.begin() && has_figures(*(first - 1))) {
            --first;
        }
        if (first == rows.begin()) {
            refuse(sheet_.file, first->where(),
                   "the columns have no names; add a first line such as hour,work,leisure");
        }
        time_column_ = std::min(first_filled(*first), first_filled(*(first - 1)));
        const Row& heading = *(first - 1);
        read_heading(heading);
        const Row* other_heading = nullptr;
        for (const Row& row : std::span(first, rows.end())) {
            if (!has_figures(row) && !begins_with_time(row)) {
                other_heading = renames_columns(row, heading) ? &row : other_heading;
            } else if (other_heading != nullptr) {
                refuse(sheet_.file, other_heading->where(),
                       "a table with other columns begins here; keep one, or give both the same heading");
            } else {
                read_row(row);
            }
        }
        std::ranges::sort(survey_.rows, {}, &Survey::Row::time);
        return std::move(survey_);
    }

private:
    void read_heading(const Row& heading) {
        std::vector<std::string> seen;
        for (std::size_t column = time_column_ + 1; column < heading.cells.size(); ++column) {
            const Cell& cell = heading.cells[column];
            const std::string letters = letters_of(cell.text);
            if (letters.empty() || letters.starts_with("ofwhich") || letters == "total") {
                continue;
            }
            if (std::ranges::count(seen, letters) > 0) {
                refuse(sheet_.file, cell.where,
                       fmt::format("there are two columns {}; keep one", in_quotes(cell.text)));
            }
            if (seen.size() == most_categories) {
                refuse(sheet_.file, cell.where,
                       fmt::format("a table has at most {} categories; join some", most_categories));
            }
            seen.push_back(letters);
            columns_.push_back(column);
            survey_.categories.push_back(key_of(cell.text));
        }
        if (columns_.empty()) {
            refuse(sheet_.file, heading.where(), fmt::format("this line names no category; {}", table_form));
        }
    }

    /// A heading may be repeated, as on a second page. A title or a footnote does not reach over most of the columns.
    bool renames_columns(const Row& row, const Row& heading) const {
        std::size_t named = 0;
        std::size_t same = 0;
        for (const std::size_t column : columns_) {
            const std::string name = column < row.cells.size() ? letters_of(row.cells[column].text) : "";
            named += name.empty() ? 0U : 1U;
            same += name == letters_of(heading.cells[column].text) ? 1U : 0U;
        }
        return 2 * named > columns_.size() && same < columns_.size();
    }

    double read_time(const Row& row) const {
        const Cell& cell = row.cells[std::min(time_column_, row.cells.size() - 1)];
        const std::optional<double> time = clock_in(cell.text);
        if (!time) {
            refuse(sheet_.file, cell.where,
                   fmt::format("{} is not a time of day; write it like 7, 07:00 or 7 am", in_quotes(cell.text)));
        }
        const auto same_minute = [&time](const Survey::Row& other) {
            return std::floor(other.time / 60) == std::floor(*time / 60);
        };
        if (std::ranges::any_of(survey_.rows, same_minute)) {
            refuse(sheet_.file, cell.where, fmt::format("{} has a row already; keep one", clock_text(*time)));
        }
        return *time;
    }

    void read_row(const Row& row) {
        Survey::Row own{read_time(row)};
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            if (columns_[i] >= row.cells.size()) {
                refuse(sheet_.file, row.cells.back().where,
                       fmt::format("this row stops before {}; give it a figure for each category",
                                   in_quotes(survey_.categories[i])));
            }
            const Cell& cell = row.cells[columns_[i]];
            const std::optional<Number> share = share_in(cell.text);
            if (!share || share->value < 0) {
                refuse(sheet_.file, cell.where,
                       fmt::format("{} is not a share of {}; write a percentage such as 12.5, or 0",
                                   in_quotes(cell.text), in_quotes(survey_.categories[i])));
            }
            own.shares.push_back(share->value);
        }
        const double sum = std::accumulate(own.shares.begin(), own.shares.end(), 0.0);
        const double whole = sum < 2 ? 1 : 100;
        if (std::abs((sum / whole) - 1) > sum_tolerance) {
            refuse(sheet_.file, row.where(),
                   fmt::format("this row adds up to {:g}, not {:g}; {}", sum, whole,
                               sum < whole ? "put the rest in a column \"other\""
                                           : "a column that is part of another needs a name that begins \"of_which\""));
        }
        for (double& share : own.shares) {
            share /= whole;
        }
        survey_.rows.push_back(std::move(own));
    }

    Sheet sheet_;
    Survey survey_;
    std::size_t time_column_ = 0;
    std::vector<std::size_t> columns_; ///< By category.
};

} // namespace

Survey read_survey(const std::string& path) { return SurveyReader(path).read(); }

} // namespace populace::tools::report

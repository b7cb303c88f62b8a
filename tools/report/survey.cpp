// Finds a survey's heading, times and shares among its titles and notes, and validates them.
#include "report/survey.hpp"

#include "common/wording.hpp"
#include "report/survey_across.hpp"
#include "report/survey_cells.hpp"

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
/// How far a row's sum may be from 100%, since published tables are rounded.
constexpr double sum_tolerance = 0.03;

using Rows = std::span<const Row>;

const std::string& text_in(const Row& row, std::size_t column) {
    static const std::string nothing;
    return column < row.cells.size() ? row.cells[column].text : nothing;
}

/// Returns the first column whose heading is of this kind.
std::optional<std::size_t> column_headed(const Row& row, Heading kind) {
    const auto found = std::ranges::find(row.cells, kind, [](const Cell& cell) { return heading_in(cell.text); });
    return found == row.cells.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - row.cells.begin()));
}

bool is_total(const Row& row) { return heading_in(row.cells[first_filled(row)].text) == Heading::total; }

bool has_a_time(const Row& row) {
    return time_in(row.cells[first_filled(row)].text) || std::ranges::any_of(row.cells, is_plainly_a_time);
}

bool could_be_heading(const Row& row) { return !has_figures(row) && !has_a_time(row); }

/// Returns whether the row holds only units, as the line ",%,%" under a heading does.
bool gives_units(const Row& row) {
    return std::ranges::all_of(row.cells, [](const Cell& cell) {
        const std::string letters = letters_of(cell.text);
        return letters.empty() || letters == "percent" || letters == "share" || letters == "hhmm" || letters == "h";
    });
}

Sheet survey_sheet(const std::string& path, const std::string& encoding) {
    Sheet sheet = read_sheet({path, read_file(path, 1, table_form)}, {1, table_form}, encoding);
    sheet.rows.erase(std::remove_if(sheet.rows.begin() + 1, sheet.rows.end(), gives_units), sheet.rows.end());
    return sheet;
}

/// Returns whether the time falls in the row's range or, for a row with a single time, in the same minute.
bool covers(const Survey::Row& row, double time) {
    return row.length > 0 ? std::fmod(time - row.time + day, day) < row.length
                          : std::floor(row.time / 60) == std::floor(time / 60);
}

class SurveyReader {
public:
    SurveyReader(const std::string& path, const std::string& encoding)
        : sheet_(survey_sheet(path, encoding)), across_(turn_if_hours_run_across(sheet_)), survey_{path} {}

    Survey read() && {
        const Rows rows = Rows(sheet_.rows).subspan(find_heading());
        const Row& heading = rows.front();
        find_times(heading, rows.subspan(1));
        read_heading(heading, rows.subspan(1));
        const Row* other_heading = nullptr;
        for (const Row& row : rows.subspan(1)) {
            if (!holds_shares(row)) {
                other_heading = !is_total(row) && renames_columns(row, heading) ? &row : other_heading;
            } else if (other_heading != nullptr) {
                fail(other_heading->where(), fmt::format("a table with other {}s begins here; keep one, or give both "
                                                         "the same heading",
                                                         of_category()));
            } else {
                read_row(row, heading);
            }
        }
        if (survey_.rows.empty()) {
            fail(heading.where(), fmt::format("there are no figures for a time of day; {}", table_form));
        }
        std::ranges::sort(survey_.rows, {}, &Survey::Row::middle);
        return std::move(survey_);
    }

private:
    [[noreturn]] void fail(Position where, std::string_view message) const { refuse(sheet_.file, where, message); }

    // These return the word for messages, "row" or "column", according to which way round the file is.
    std::string_view of_time() const { return across_ ? "column" : "row"; }
    std::string_view of_category() const { return across_ ? "row" : "column"; }

    /// Returns the index of the heading row, just above the figures. Titles above it may contain numbers too.
    std::size_t find_heading() const {
        const std::vector<Row>& rows = sheet_.rows;
        auto first = std::ranges::adjacent_find(rows, [](const Row& row, const Row& next) {
            return column_headed(row, Heading::time) && could_be_heading(row) && !could_be_heading(next);
        });
        if (first != rows.end()) {
            return static_cast<std::size_t>(first - rows.begin());
        }
        first = std::ranges::find_if(rows, [](const Row& row) { return has_figures(row) && has_a_time(row); });
        first = first == rows.end() ? std::ranges::find_if(rows, has_figures) : first;
        if (first == rows.end()) {
            fail(rows.front().where(), fmt::format("there are no figures; {}", table_form));
        }
        while (first != rows.begin() && has_figures(*(first - 1))) {
            --first;
        }
        if (first == rows.begin()) {
            fail(first->where(), "the columns have no names; add a first line such as hour,work,leisure");
        }
        return static_cast<std::size_t>(first - rows.begin()) - 1;
    }

    /// Finds the column of times: the one with a heading such as "time", else one with text like "07:00", else the
    /// first.
    void find_times(const Row& heading, Rows rows) {
        const auto found = std::ranges::find_if_not(rows, is_total);
        const Row& first = found != rows.end() ? *found : rows.front();
        const auto written = std::ranges::find_if(first.cells, is_plainly_a_time);
        time_column_ =
            column_headed(heading, Heading::time)
                .value_or(written != first.cells.end() ? static_cast<std::size_t>(written - first.cells.begin())
                                                       : std::min(first_filled(first), first_filled(heading)));
        end_column_ = column_headed(heading, Heading::end_time);
    }

    /// Returns whether a column has words and no figures. Such a column holds notes, whatever its heading.
    bool holds_only_words(std::size_t column, Rows rows) const {
        bool words = false;
        for (const Row& row : rows) {
            if (const std::string& text = text_in(row, column);
                !is_blank(text) && time_in(text_in(row, time_column_))) {
                if (share_in(text)) {
                    return false;
                }
                words = true;
            }
        }
        return words;
    }

    void read_heading(const Row& heading, Rows rows) {
        std::vector<std::string> seen;
        for (std::size_t column = 0; column < heading.cells.size(); ++column) {
            const Cell& cell = heading.cells[column];
            if (column == time_column_ || heading_in(cell.text) != Heading::category) {
                continue;
            }
            if (std::ranges::count(seen, letters_of(cell.text)) > 0) {
                fail(cell.where, fmt::format("there are two {}s {}; keep one", of_category(), in_quotes(cell.text)));
            }
            if (seen.size() == most_categories) {
                fail(cell.where, fmt::format("a table has at most {} categories; join some", most_categories));
            }
            seen.push_back(letters_of(cell.text));
            if (holds_only_words(column, rows)) {
                word_columns_.push_back(column);
            } else {
                columns_.push_back(column);
                survey_.categories.push_back(key_of(cell.text));
            }
        }
        if (columns_.empty()) {
            fail(heading.where(), fmt::format("this line names no category with figures; {}", table_form));
        }
    }

    /// Returns false for a title, a footnote, a repeated heading or a row of totals.
    bool holds_shares(const Row& row) const {
        const std::string& time = text_in(row, time_column_);
        if (time_in(time)) {
            return true;
        }
        return !is_total(row) && heading_in(time) != Heading::total &&
               std::ranges::any_of(columns_,
                                   [&row](std::size_t column) { return share_in(text_in(row, column)).has_value(); });
    }

    /// Returns whether the row is a new heading with other names. A repeated heading is not, and nor is a title or a
    /// footnote, which fills few of the columns.
    bool renames_columns(const Row& row, const Row& heading) const {
        std::size_t named = 0;
        std::size_t same = 0;
        for (const std::size_t column : columns_) {
            const std::string name = share_in(text_in(row, column)) ? "" : letters_of(text_in(row, column));
            named += name.empty() ? 0U : 1U;
            same += name == letters_of(heading.cells[column].text) ? 1U : 0U;
        }
        return 2 * named > columns_.size() && same < columns_.size();
    }

    Survey::Row read_time(const Row& row) const {
        const Position where = row.cells[std::min(time_column_, row.cells.size() - 1)].where;
        const std::string text = text_in(row, time_column_) + (end_column_ ? "-" + text_in(row, *end_column_) : "");
        const std::optional<TimeSpan> span = time_in(text);
        if (!span) {
            fail(where,
                 fmt::format("{} is not a time of day; write it like 7, 07:00, 7 am or 07:00-08:00", in_quotes(text)));
        }
        Survey::Row own{span->start, span->length};
        for (const Survey::Row& other : survey_.rows) {
            if (covers(other, own.time) || covers(own, other.time)) {
                fail(where, fmt::format("{} has a {} already; keep one",
                                        clock_text(covers(other, own.time) ? own.time : other.time), of_time()));
            }
        }
        return own;
    }

    /// Reads one share. A row may omit trailing blank cells, unless the file ends within that row.
    double read_share(const Row& row, std::size_t category) const {
        const std::size_t column = columns_[category];
        if (column >= row.cells.size() && !row.ended) {
            fail(row.cells.back().where, fmt::format("this row stops before {}; give it a figure for each category",
                                                     in_quotes(survey_.categories[category])));
        }
        if (is_blank(text_in(row, column))) {
            return 0;
        }
        const Cell& cell = row.cells[column];
        const std::optional<Number> share = share_in(cell.text);
        if (!share || share->value < 0) {
            refuse_share(cell, survey_.categories[category]);
        }
        return share->value;
    }

    [[noreturn]] void refuse_share(const Cell& cell, std::string_view category, std::string_view more = {}) const {
        fail(cell.where, fmt::format("{} is not a share of {}{}; write a percentage such as 12.5, or 0",
                                     in_quotes(cell.text), in_quotes(category), more));
    }

    [[noreturn]] void refuse_sum(const Row& row, const Row& heading, double sum, double whole) const {
        for (const std::size_t column : word_columns_) {
            if (sum < whole && !is_blank(text_in(row, column))) {
                refuse_share(row.cells[column], key_of(heading.cells[column].text),
                             fmt::format(", and without it the {} adds up to {:g}", of_time(), sum));
            }
        }
        fail(row.where(),
             fmt::format("this {} adds up to {:g}, not {:g}; {}", of_time(), sum, whole,
                         sum < whole
                             ? fmt::format(R"(put the rest in a {} "other")", of_category())
                             : fmt::format(R"(a {} that is part of another needs a name that begins "of_which")",
                                           of_category())));
    }

    void read_row(const Row& row, const Row& heading) {
        Survey::Row own = read_time(row);
        for (std::size_t column = heading.cells.size(); column < row.cells.size(); ++column) {
            // Surplus figures may come from decimal commas: "98,2,1,8" would otherwise be read as 98 and 2.
            if (share_in(row.cells[column].text)) {
                fail(row.cells[column].where, "this figure has no heading; give it one, or if the row has decimal "
                                              "commas, separate the cells with semicolons");
            }
        }
        for (std::size_t category = 0; category < columns_.size(); ++category) {
            own.shares.push_back(read_share(row, category));
        }
        const double sum = std::accumulate(own.shares.begin(), own.shares.end(), 0.0);
        const double whole = sum > 0 && sum < 2 ? 1 : 100;
        if (std::abs((sum / whole) - 1) > sum_tolerance) {
            refuse_sum(row, heading, sum, whole);
        }
        for (double& share : own.shares) {
            share /= whole;
        }
        survey_.rows.push_back(std::move(own));
    }

    Sheet sheet_;
    bool across_; ///< The file has its hours across the top, so `sheet_` was transposed.
    Survey survey_;
    std::size_t time_column_ = 0;
    std::optional<std::size_t> end_column_;
    std::vector<std::size_t> columns_;      ///< The column of each category.
    std::vector<std::size_t> word_columns_; ///< Columns taken as notes, because they have no figures.
};

} // namespace

Survey read_survey(const std::string& path, const std::string& encoding) { return SurveyReader(path, encoding).read(); }

} // namespace populace::tools::report

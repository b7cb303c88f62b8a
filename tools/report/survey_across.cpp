// Detects a survey whose hours run across, and transposes it.
#include "report/survey_across.hpp"

#include "report/survey_cells.hpp"

#include <algorithm>
#include <span>

namespace populace::tools::report {
namespace {

using RowIterator = std::vector<Row>::const_iterator;

std::ptrdiff_t count_times(const Row& row) {
    return std::ranges::count_if(row.cells, [](const Cell& cell) { return time_in(cell.text).has_value(); });
}

/// Returns whether the row is the heading of a table whose hours run down. A lone word such as "Hour", above hours that
/// run across, does not count.
bool heads_hours_down(const Row& row) {
    const auto headings = [&row](Heading kind) {
        return std::ranges::count(row.cells, kind, [](const Cell& cell) { return heading_in(cell.text); });
    };
    return count_times(row) == 0 && headings(Heading::time) > 0 && headings(Heading::category) > 1;
}

/// Returns the row of hours: the first with times over most of the figures of the category below it. A title such as
/// "Version, 2" has too few times to qualify.
RowIterator find_hours(const std::vector<Row>& rows) {
    std::ptrdiff_t most_figures = 0;
    for (const Row& row : rows) {
        const auto is_share = [](const Cell& cell) { return share_in(cell.text).has_value(); };
        most_figures = std::max(most_figures, std::ranges::count_if(row.cells, is_share));
    }
    const auto hours = std::ranges::find_if(rows, [&](const Row& row) { return 2 * count_times(row) > most_figures; });
    const auto below = hours == rows.end() ? hours : std::find_if(hours + 1, rows.end(), has_figures);
    if (below == rows.end() || std::ranges::any_of(below->cells, is_plainly_a_time)) {
        return rows.end();
    }
    const std::size_t names = first_filled(*below);
    const bool across = names + 1 < hours->cells.size() && !share_in(below->cells[names].text) &&
                        !time_in(hours->cells[names].text) && std::none_of(rows.begin(), hours, heads_hours_down);
    return across ? hours : rows.end();
}

/// Returns the row's cell in a column. A row may omit trailing blank cells, unless the file ends within that row.
Cell cell_across(const Sheet& sheet, const Row& row, std::size_t column) {
    if (column >= row.cells.size() && !row.ended) {
        refuse(sheet.file, row.cells.back().where,
               "this row stops before the last time, so the file may be cut off; give it a figure for each time");
    }
    return column < row.cells.size() ? row.cells[column] : Cell{{}, row.cells.back().where};
}

/// Transposes `block`, which is a row of hours and the rows below it. Appends a heading and a row for each hour.
void turn_block(const Sheet& sheet, std::span<const Row> block, std::size_t names, std::vector<Row>& turned) {
    std::vector<const Row*> categories;
    std::size_t width = block.front().cells.size();
    const auto last = std::find_if(block.rbegin(), block.rend(), has_figures).base();
    for (auto row = block.begin() + 1; row < block.end(); ++row) {
        // A row of blank cells is a category too, unless it has no separators or comes after the last figures.
        if (has_figures(*row) || (row < last && row->cells.size() > names + 1)) {
            categories.push_back(&*row);
            width = std::max(width, row->cells.size());
        }
    }
    for (std::size_t column = names; column < width; ++column) {
        Row row{{cell_across(sheet, block.front(), column)}, {}};
        if (column == names) {
            row.cells.front().text = "time";
        } else if (heading_in(row.cells.front().text) == Heading::aside) {
            continue;
        }
        for (const Row* category : categories) {
            const bool matters = column == names || !row.cells.front().text.empty() || column < category->cells.size();
            row.cells.push_back(matters ? cell_across(sheet, *category, column) : Cell{});
        }
        if (first_filled(row) < row.cells.size()) {
            turned.push_back(std::move(row));
        }
    }
}

} // namespace

bool turn_if_hours_run_across(Sheet& sheet) {
    const std::vector<Row>& rows = sheet.rows;
    const auto hours = find_hours(rows);
    if (hours == rows.end()) {
        return false;
    }
    const std::size_t names = first_filled(*std::find_if(hours + 1, rows.end(), has_figures));
    // A wide table may continue in a second block, such as the afternoon's hours under the same corner cell.
    const auto begins_block = [&](const Row& row) {
        return count_times(row) > 0 && row.cells.size() > names &&
               (letters_of(row.cells[names].text) == letters_of(hours->cells[names].text) ||
                std::ranges::count_if(row.cells, is_plainly_a_time) > 1);
    };
    std::vector<Row> turned;
    for (auto first = hours; first != rows.end();) {
        const auto end = std::find_if(first + 1, rows.end(), begins_block);
        turn_block(sheet, {first, end}, names, turned);
        first = end;
    }
    sheet.rows = std::move(turned);
    return true;
}

} // namespace populace::tools::report

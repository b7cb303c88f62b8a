// Tells tasks from titles and captions, parses both layouts, and refuses rows that could be misread.
#include "import/task_table.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <span>

namespace populace::tools {
namespace {

// The first three are limits of any world.
constexpr std::size_t most_needs = 32;
constexpr double greatest_rate = 1000;
constexpr std::size_t longest_key = 100;
constexpr std::size_t most_tasks = 1000;

constexpr std::string_view mend_decimals = "use decimal points, or separate the cells with semicolons";
constexpr std::string_view mend_cut = "the file may be cut off here; complete the row, or end it with a line break";

enum class Column : std::uint8_t { empty, name, times, notes, need };

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

Column column_under(const Cell& heading) {
    const std::string word = letters_of(heading.text);
    if (is_one_of(word, {"taskname", "task", "tasks", "name", "activity", "activityname", "action"})) {
        return Column::name;
    }
    if (is_one_of(word, {"activitytimes", "activitytime", "times", "time", "periods", "period", "when"})) {
        return Column::times;
    }
    if (is_one_of(word, {"notes", "note", "comments", "comment", "remarks", "remark", "description", "id", "duration",
                         "length", "hours", "minutes"})) {
        return Column::notes;
    }
    return heading.text.empty() ? Column::empty : Column::need;
}

bool is_number(const Cell& cell) { return cell_number(cell.text).has_value(); }
bool is_word(const Cell& cell) { return !cell.text.empty() && !is_number(cell); }
bool is_rate(const std::string& text) {
    const std::optional<Number> number = cell_number(text);
    return number && std::abs(number->value) <= greatest_rate;
}

std::vector<Cell> filled_cells(const Row& row) {
    std::vector<Cell> cells = row.cells;
    std::erase_if(cells, [](const Cell& cell) { return cell.text.empty(); });
    return cells;
}

/// Returns the number of cells up to the last one that is not empty.
std::size_t filled_width(std::span<const Cell> cells) {
    while (!cells.empty() && cells.back().text.empty()) {
        cells = cells.first(cells.size() - 1);
    }
    return cells.size();
}

bool is_comment(const Row& row) { return filled_cells(row).front().text.starts_with('#'); }

/// Returns whether the row begins with a task's name and `pairs` pairs of need and rate.
bool has_pairs(const Row& row, std::size_t pairs) {
    const std::vector<Cell> cells = filled_cells(row);
    for (std::size_t i = 0; i <= 2 * pairs; ++i) {
        if (i >= cells.size() || is_number(cells[i]) != (i > 0 && i % 2 == 0)) {
            return false;
        }
    }
    return true;
}

/// Returns whether a row has enough numbers to be a task, with any separator. A year or a table's number is not enough.
bool has_rates(const Row& row) {
    const std::vector<std::string> pieces = pieces_of(row.text, ",;|\t\"");
    return (pieces.size() >= 3 && std::ranges::any_of(pieces, is_rate)) ||
           std::ranges::count_if(pieces_of(row.text, " \t\n"), is_rate) >= 3;
}

/// Returns whether a row under a header could be a task. There, a name and one rate are enough.
bool fills_columns(const Row& row) {
    return has_rates(row) || (filled_cells(row).size() >= 2 && std::ranges::any_of(row.cells, is_rate, &Cell::text));
}

class TableReader {
public:
    TableReader(const Sheet& sheet, const std::vector<std::string>& periods) : sheet_(&sheet), periods_(&periods) {}

    TaskTable read() && {
        find_header();
        // Titles and captions lie before or after the rows with numbers. Every row in between must be a task.
        const std::vector<Row>& rows = sheet_->rows;
        const auto holds_task = [this](const Row& row) { return holds_numbers_of_task(row); };
        const auto first = std::ranges::find_if(rows, holds_task);
        const auto last = std::find_if(rows.rbegin(), rows.rend(), holds_task).base();
        if (first == rows.end()) {
            std::ranges::for_each(rows, [this](const Row& row) { refuse_percentages(row); });
            fail(rows.front().where(),
                 "there are no tasks here, and it is not a map; write a line like \"TASK, NEED, 0.5, NEED, -0.1\" for "
                 "each, or rows of numbers under \"Task Name, Activity Times, NEED, NEED\"");
        }
        for (auto row = first; row != last; ++row) {
            read_inner_row(*row);
        }
        for (auto row = rows.begin(); row != rows.end(); ++row) {
            if ((row < first || row >= last) && &*row != header_) {
                skip_outer_row(*row, row < first ? "title" : "caption");
            }
        }
        check_end(*(last - 1));
        check_thousands();
        for (const auto& [line, text] : skipped_) {
            table_.skipped.push_back(fmt::format("line {}, {}", line, text));
        }
        return std::move(table_);
    }

private:
    [[noreturn]] void fail(Position where, std::string_view message) const { refuse(sheet_->file, where, message); }

    void skip(const Row& row, std::string_view as) {
        skipped_.emplace(row.where().line, fmt::format("as a {}: {}", as, in_quotes(filled_cells(row).front().text)));
    }

    // ---- Which rows are tasks

    /// Finds the header: the widest row of words that has a name column and numbers below it.
    void find_header() {
        const auto heads = [](const Row& row, Column column) {
            return std::ranges::find(row.cells, column, column_under) != row.cells.end();
        };
        const Row* best = nullptr;
        std::size_t width = 2;
        for (const Row& row : sheet_->rows) {
            const std::size_t filled = filled_cells(row).size();
            if (filled >= width && heads(row, Column::name) && std::ranges::none_of(row.cells, is_number)) {
                best = &row;
                width = filled;
            } else if (best != nullptr && !is_comment(row) && fills_columns(row)) {
                // "Task, Need, Rate, Need, Rate" is not a header, but a title over lines that name their own needs.
                const bool pairs = has_pairs(row, 2) || (filled == 3 && has_pairs(row, 1));
                if (!pairs || heads(*best, Column::times) || heads(*best, Column::notes)) {
                    header_ = best;
                    read_header();
                }
                return;
            }
        }
    }

    bool holds_numbers_of_task(const Row& row) const {
        if (&row == header_ || is_comment(row)) {
            return false;
        }
        if (header_ == nullptr) {
            return has_rates(row) || has_pairs(row, 2);
        }
        return &row > header_ && fills_columns(row);
    }

    void read_inner_row(const Row& row) {
        const auto letters = [](const Cell& cell) { return letters_of(cell.text); };
        if (is_comment(row)) {
            skip(row, "comment");
        } else if (header_ != nullptr && std::ranges::equal(row.cells, header_->cells, {}, letters, letters)) {
            skip(row, "repeated header");
        } else if (const std::vector<Cell> cells = filled_cells(row); cells.size() == 1) {
            fail(cells[0].where, fmt::format("{} is a single cell among the tasks; give it the cells and separators "
                                             "that the others have, or start it with # if it is no task",
                                             in_quotes(cells[0].text)));
        } else if (header_ != nullptr) {
            read_columns(row);
        } else {
            read_pairs(cells);
        }
    }

    void skip_outer_row(const Row& row, std::string_view as) {
        if (is_comment(row)) {
            skip(row, "comment");
            return;
        }
        const std::vector<std::string> pieces = pieces_of(row.text, ",;|\t\"");
        const bool named = !pieces.empty() && pieces[0].find_first_of(":.(0123456789") == std::string::npos;
        const bool begun =
            named && pieces.size() > 1 && (is_period(pieces[1]) || table_.needs.contains(letters_of(pieces[1])));
        const bool above = header_ != nullptr && &row < header_;
        const bool numbered = above && has_rates(row) && filled_cells(row).size() >= filled_cells(*header_).size();
        if (numbered || (begun && (!above || has_rates(row)))) {
            fail(filled_cells(row).front().where,
                 fmt::format("{} may be a task, but it {}, or start it with # if it is no task", in_quotes(pieces[0]),
                             above ? "stands above the header; move it down" : "has no numbers; complete it"));
        }
        // A few words just below the tasks, with no final line break, may be a task that was cut off.
        if (!row.ended && named && &row != sheet_->rows.data() && (&row - 1)->where().line + 1 == row.where().line &&
            holds_numbers_of_task(*(&row - 1))) {
            fail(row.where(), fmt::format("{} has no numbers, and {}", in_quotes(pieces[0]), mend_cut));
        }
        skip(row, as);
    }

    /// Refuses a last row that looks cut off: it has no line break, and is the only task that lacks some needs.
    void check_end(const Row& last) const {
        const auto is_short = [this](const auto& task) { return task.second.effects.size() < table_.needs.size(); };
        const auto found = std::ranges::find_if(table_.tasks, is_short);
        if (!last.ended && std::ranges::count_if(table_.tasks, is_short) == 1 &&
            found->second.where.line >= last.where().line) {
            fail(last.cells.back().where, fmt::format("only this task lacks some needs, so {}", mend_cut));
        }
    }

    // ---- Names and numbers

    std::string key_in(const Cell& cell, std::string_view what) const {
        std::string key = key_of(cell.text);
        if (key.empty() || is_number(cell)) {
            fail(cell.where, fmt::format("{} stands where the name of a {} belongs; write one, in letters",
                                         cell.text.empty() ? "nothing" : in_quotes(cell.text), what));
        }
        if (has_rates({{}, cell.text})) {
            fail(cell.where, fmt::format("{} looks like several cells, not a name; check its quotes and separators",
                                         in_quotes(cell.text)));
        }
        if (key.size() > longest_key) {
            fail(cell.where,
                 fmt::format("{} is too long for a name; shorten it to {} bytes", in_quotes(cell.text), longest_key));
        }
        return key;
    }

    TaskTable::Task& add_task(const Cell& name) {
        const auto [task, fresh] = table_.tasks.insert({letters_of(name.text), {key_in(name, "task"), name.where}});
        if (!fresh) {
            fail(name.where, fmt::format("the task {} is already on line {}; rename or remove one of the two",
                                         in_quotes(name.text), task->second.where.line));
        }
        if (table_.tasks.size() > most_tasks) {
            fail(name.where, fmt::format("a table has at most {} tasks; remove some", most_tasks));
        }
        return task->second;
    }

    /// Registers a need. `named` holds the needs that this row has already named.
    void add_need(const Cell& name, std::set<std::string>& named) {
        table_.needs.insert({letters_of(name.text), {key_in(name, "need"), name.where}});
        if (!named.insert(letters_of(name.text)).second) {
            fail(name.where,
                 fmt::format("the need {} comes twice in this row; rename or remove one", in_quotes(name.text)));
        }
        if (table_.needs.size() > most_needs) {
            fail(name.where, fmt::format("a world has at most {} needs; remove some", most_needs));
        }
    }

    void refuse_percentages(const Row& row) const {
        for (const std::string& piece : pieces_of(row.text, ",;|\t\"")) {
            if (piece.ends_with('%') && is_rate(piece.substr(0, piece.size() - 1))) {
                fail(row.where(), fmt::format("{} is a percentage; format the cells as numbers, like 0.1 for 10%",
                                              in_quotes(piece)));
            }
        }
    }

    double rate_in(const Cell& cell, const Cell& need) {
        const std::optional<Number> number = cell_number(cell.text);
        if (!number) {
            fail(cell.where,
                 fmt::format("{} is not a number; write the change in {} per hour, like 0.2, -0.1 or 0{}",
                             in_quotes(cell.text), in_quotes(need.text),
                             header_ != nullptr ? R"(, or head the column "Notes" to have it skipped)" : ""));
        }
        if (std::abs(number->value) > greatest_rate) {
            fail(cell.where,
                 fmt::format("{} is beyond the limit of {} an hour; scale it to needs that run from -1 to 1",
                             in_quotes(cell.text), greatest_rate));
        }
        if (number->mark != 0) {
            if (marked_ && cell_number(marked_->text)->mark != number->mark) {
                fail(cell.where, fmt::format("{} has another decimal mark than {} on line {}; use the same one "
                                             "throughout, and none for thousands",
                                             in_quotes(cell.text), in_quotes(marked_->text), marked_->where.line));
            }
            if (!marked_ || (cell_number(marked_->text)->maybe_thousands && !number->maybe_thousands)) {
                marked_ = cell;
            }
        }
        return number->value;
    }

    void check_thousands() const {
        if (marked_ && cell_number(marked_->text)->maybe_thousands) {
            fail(marked_->where, fmt::format("the mark in {} may stand for decimals or for thousands; write it with "
                                             "more or fewer decimals, or without the mark",
                                             in_quotes(marked_->text)));
        }
    }

    // ---- Lines of pairs

    void read_pairs(const std::vector<Cell>& cells) {
        TaskTable::Task& task = add_task(cells[0]);
        std::set<std::string> named;
        for (std::size_t i = 1; i < cells.size(); i += 2) {
            if (is_number(cells[i])) {
                const bool split = sheet_->separator == ',' && i > 1 &&
                                   cell_number(fmt::format("{},{}", cells[i - 1].text, cells[i].text));
                fail(cells[i].where,
                     fmt::format("{} stands where the name of a need belongs; {}{}", in_quotes(cells[i].text),
                                 split ? "if it follows a decimal comma, " : "write one, or head the columns with ",
                                 split ? mend_decimals : R"("Task Name", "Activity Times" and the needs)"));
            }
            add_need(cells[i], named);
            if (i + 1 == cells.size()) {
                fail(cells[i].where, fmt::format("{} has no number after it, so the line may be cut off; add one",
                                                 in_quotes(cells[i].text)));
            }
            task.effects[letters_of(cells[i].text)] = rate_in(cells[i + 1], cells[i]);
        }
    }

    // ---- Columns under a header

    void read_header() {
        std::set<std::string> named;
        for (const Cell& heading : std::span(header_->cells).first(filled_width(header_->cells))) {
            const Column column = column_under(heading);
            if (column == Column::need) {
                add_need(heading, named);
            } else if (column == Column::notes) {
                skipped_.emplace(heading.where.line, fmt::format("the column {}", in_quotes(heading.text)));
            } else if (column != Column::empty && index_of(column) < columns_.size()) {
                fail(heading.where, fmt::format("{} is a second column of {}; rename or remove one",
                                                in_quotes(heading.text), column == Column::name ? "names" : "times"));
            }
            columns_.push_back(column);
        }
        if (named.empty()) {
            fail(header_->where(), "this header has no needs; add a column for each");
        }
    }

    std::size_t index_of(Column column) const {
        return static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
    }

    bool is_period(std::string_view word) const { return std::ranges::count(*periods_, key_of(word)) > 0; }

    /// Removes and returns the extra cells that a list of times spills into when it is saved without quotes.
    std::vector<Cell> take_spilt_times(std::vector<Cell>& cells) const {
        const std::size_t times = index_of(Column::times);
        if (times >= std::min(columns_.size(), cells.size())) {
            return {};
        }
        const auto first = cells.begin() + static_cast<std::ptrdiff_t>(times) + 1;
        auto words_end = std::find_if_not(first, cells.end(), is_word);
        words_end -= words_end != first && index_of(Column::name) == times + 1 ? 1 : 0;
        const auto periods_end =
            std::find_if_not(first, words_end, [this](const Cell& c) { return is_period(c.text); });
        // If the row has a cell too many, an unknown word is taken too, so that it is reported as a bad period.
        const auto surplus = static_cast<std::ptrdiff_t>(filled_width(cells)) - std::ssize(columns_);
        const auto end = first + std::clamp(surplus, periods_end - first, words_end - first);
        std::vector<Cell> spilt(first, end);
        cells.erase(first, end);
        return spilt;
    }

    /// Checks the row's number of cells. Trailing empty cells are allowed, unless they could hide cells that have
    /// shifted right. That is so if other cells may be empty, or if whole numbers may be halves of numbers with decimal
    /// commas.
    void check_width(const Row& row, const std::vector<Cell>& cells) const {
        const auto has_mark = [](const Cell& cell) { return cell_number(cell.text).value_or(Number{}).mark != 0; };
        bool loose = index_of(Column::notes) < columns_.size() ||
                     (sheet_->separator == ',' && cells.size() > header_->cells.size() && !marked_ &&
                      std::ranges::none_of(cells, has_mark));
        for (std::size_t i = 0; i < std::min(cells.size(), columns_.size()); ++i) {
            loose = loose || (columns_[i] == Column::need && cells[i].text.empty());
        }
        const std::size_t wanted = loose ? header_->cells.size() : columns_.size();
        const std::size_t found = loose || cells.size() < wanted ? cells.size() : std::max(filled_width(cells), wanted);
        if (found > wanted) {
            fail(cells[wanted].where,
                 fmt::format("this row has {} cells and the header {}; remove the rest{}", found, wanted,
                             sheet_->separator == ',' ? fmt::format(", or if it has decimal commas, {}", mend_decimals)
                                                      : ""));
        }
        if (found < wanted) {
            fail(cells.back().where,
                 fmt::format("this row has {} cells and the header {}{}; fill in each, with 0 for no effect", found,
                             wanted, row.ended ? "" : ", so the file may be cut off"));
        }
    }

    void read_times(const Cell& cell, TaskTable::Task& task) const {
        const std::string known = fmt::format("{} or any", fmt::join(*periods_, ", "));
        for (const std::string& word : pieces_of(cell.text, ",;/|+& \t\n")) {
            if (is_period(word)) {
                task.periods.insert(key_of(word));
            } else if (is_one_of(key_of(word), {"any", "all", "always"})) {
                task.periods.insert(periods_->begin(), periods_->end());
            } else if (!is_one_of(key_of(word), {"and", "or"})) {
                fail(cell.where, fmt::format("there is no period {}; use {}", in_quotes(word), known));
            }
        }
        if (task.periods.empty()) {
            fail(cell.where,
                 fmt::format("this row has no times; write {}, or start it with # if it is no task", known));
        }
    }

    void read_columns(const Row& row) {
        std::vector<Cell> cells = row.cells;
        const std::vector<Cell> spilt = take_spilt_times(cells);
        check_width(row, cells);
        TaskTable::Task& task = add_task(cells[index_of(Column::name)]);
        for (const Cell& cell : spilt) {
            read_times(cell, task);
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const Column column = i < columns_.size() ? columns_[i] : Column::empty;
            if (column == Column::times) {
                read_times(cells[i], task);
            } else if (cells[i].text.empty()) {
                table_.empty_cells += column == Column::need ? 1U : 0U;
            } else if (column == Column::need) {
                task.effects[letters_of(header_->cells[i].text)] = rate_in(cells[i], header_->cells[i]);
            } else if (column == Column::empty) {
                fail(cells[i].where, fmt::format("{} is in a column without a heading; give it one, or clear it",
                                                 in_quotes(cells[i].text)));
            }
        }
    }

    const Sheet* sheet_;
    const std::vector<std::string>* periods_;
    const Row* header_ = nullptr; ///< Null in the layout with lines of pairs.
    std::vector<Column> columns_;
    std::optional<Cell>
        marked_; ///< The first number with a decimal mark, or a later one whose mark cannot mean thousands.
    std::multimap<std::size_t, std::string> skipped_; ///< Keyed by line number.
    TaskTable table_;
};

} // namespace

TaskTable read_task_table(const Sheet& sheet, const std::vector<std::string>& periods) {
    return TableReader(sheet, periods).read();
}

} // namespace populace::tools

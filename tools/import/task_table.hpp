// Reads a designer's table of tasks and their effects on needs.
#pragma once

#include "import/sheet.hpp"

#include <map>
#include <set>

namespace populace::tools {

/// The parsed table. Tasks and needs are keyed by `letters_of` their names, so neither spelling nor row order matters.
struct TaskTable {
    struct Need {
        std::string key;
        Position where; ///< Where the need is first mentioned.
    };
    struct Task {
        std::string key;
        Position where;
        std::map<std::string, double> effects{}; ///< The change in each need per game hour.
        std::set<std::string> periods{};         ///< Empty if the table gives no periods.
    };

    std::map<std::string, Need> needs;
    std::map<std::string, Task> tasks;
    std::vector<std::string> skipped; ///< A line for each skipped row or column.
    std::size_t empty_cells = 0;      ///< How many empty cells were taken as 0.
};

/// Reads either layout: columns under a header, or lines that each have a task and pairs of need and rate. `periods`
/// are the periods that a task may name. Throws Failure for anything ambiguous.
TaskTable read_task_table(const Sheet& sheet, const std::vector<std::string>& periods);

} // namespace populace::tools

#pragma once

#include "import/sheet.hpp"

#include <map>
#include <set>

namespace populace::tools {

/// Tasks and needs are filed under `letters_of` their names, so neither spelling nor the order of rows matters.
struct TaskTable {
    struct Need {
        std::string key;
        Position where; ///< Its first mention.
    };
    struct Task {
        std::string key;
        Position where;
        std::map<std::string, double> effects{}; ///< Per game hour.
        std::set<std::string> periods{};         ///< None if the table does not say.
    };

    std::map<std::string, Need> needs;
    std::map<std::string, Task> tasks;
    std::vector<std::string> skipped; ///< One line for each row or column.
    std::size_t empty_cells = 0;      ///< Those that were taken as 0.
};

/// Reads either layout: columns under a header, or lines of a task and pairs of need and rate.
/// `periods` are those that a task may name. Throws Failure for whatever could be misread.
TaskTable read_task_table(const Sheet& sheet, const std::vector<std::string>& periods);

} // namespace populace::tools

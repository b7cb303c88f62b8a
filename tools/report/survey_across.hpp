// Supports surveys that have their hours across the top.
#pragma once

#include "import/sheet.hpp"

namespace populace::tools::report {

/// If the survey has a column for each hour and a row for each category, transposes it and returns true. Each cell
/// keeps its position in the file, for messages. Throws Failure.
bool turn_if_hours_run_across(Sheet& sheet);

} // namespace populace::tools::report

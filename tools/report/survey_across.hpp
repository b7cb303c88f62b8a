#pragma once

#include "import/sheet.hpp"

namespace populace::tools::report {

/// If the survey has its hours across the top and a row for each category, turns it so that each hour is a row, and
/// returns true. Each cell keeps its place in the file. Throws Failure.
bool turn_if_hours_run_across(Sheet& sheet);

} // namespace populace::tools::report

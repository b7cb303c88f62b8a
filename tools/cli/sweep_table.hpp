// The table that `sweep` prints.
#pragma once

#include "cli/sweep_files.hpp"

namespace populace::tools {

/// Returns the measures that match the patterns of `--show`. Throws WrongUsage for a pattern that no run could match.
std::vector<std::string> measures_matching(const std::vector<std::string>& patterns,
                                           const std::vector<std::string>& names);

/// Returns the few measures that differ most between settings, with at most one for each activity, item and so on.
/// Of an activity it considers only the hours.
std::vector<std::string> most_different(const Sweep& sweep);

/// Prints the table. With no patterns, it chooses the most informative measures.
void print_sweep_table(const Sweep& sweep, const std::vector<std::string>& patterns);

} // namespace populace::tools

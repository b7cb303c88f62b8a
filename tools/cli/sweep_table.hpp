#pragma once

#include "cli/sweep_files.hpp"

namespace populace::tools {

/// The measures that the patterns of `--show` pick. Throws WrongUsage for a pattern that no run could ever match.
std::vector<std::string> measures_matching(const std::vector<std::string>& patterns,
                                           const std::vector<std::string>& names);

/// With no patterns it picks the measures itself.
void print_sweep_table(const Sweep& sweep, const std::vector<std::string>& patterns);

} // namespace populace::tools

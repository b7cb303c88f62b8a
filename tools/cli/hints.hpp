// Command lines that the program suggests, quoted so that they can be pasted into a shell.
#pragma once

#include "cli/commands.hpp"

namespace populace::tools {

/// Returns the command that lists this world's warnings.
std::string check_line(const Arguments& arguments);
/// Returns the command that repeats this run up to `time`, and explains what `who` is doing then.
std::string why_line(const Arguments& arguments, const std::string& who, double time);

} // namespace populace::tools

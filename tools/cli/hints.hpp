#pragma once

#include "cli/commands.hpp"

/// Command lines that the program suggests, quoted so that they can be pasted into a shell.
namespace populace::tools {

std::string shell_word(const std::string& word);
/// " --seed 3", or nothing if the value is empty.
std::string option_text(std::string_view option, const std::string& value);
std::string world_word(const Arguments& arguments);
/// The options that shape the world, each after a space.
std::string world_options(const Arguments& arguments);
/// The command that lists this world's warnings.
std::string check_line(const Arguments& arguments);
/// Returns the command that repeats this run up to `time`, and explains what `who` is doing then.
std::string why_line(const Arguments& arguments, const std::string& who, double time);

} // namespace populace::tools

// Parses and validates the values of options. Each function throws WrongUsage for a bad value.
#pragma once

#include "cli/commands.hpp"
#include "import/import.hpp"

namespace populace::tools {

std::uint64_t whole_number(std::string_view option, const std::string& text, std::uint64_t least, std::uint64_t most);
/// Parses "X,Y" or "X,Y,Z".
populace_point point_of(const std::string& text);
double duration_of(std::string_view option, const std::string& text);

/// Returns the value of --people, or 0 if it is not given.
std::uint32_t people_of(const Arguments& arguments);
ImportOptions import_options_of(const Arguments& arguments);
/// Parses an option's length in metres, if it was given.
std::optional<double> metres_of(std::string_view option, const std::optional<std::string>& text, double least,
                                double most);

/// Returns the game time that --at names. Throws Failure if that time has already passed.
double moment_of(const Arguments& arguments, const Simulation& simulation);
void refuse_overwriting(const Arguments& arguments, const Setup& setup);
/// Reads the world's files and the save. Throws Failure if they cannot be read.
Setup setup_of(const Arguments& arguments);

} // namespace populace::tools

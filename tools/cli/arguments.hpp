#pragma once

#include "cli/commands.hpp"

/// Readers of option values. Each throws WrongUsage.
namespace populace::tools {

std::uint64_t whole_number(std::string_view option, const std::string& text, std::uint64_t least, std::uint64_t most);
/// "X,Y" or "X,Y,Z".
populace_point point_of(const std::string& text);
double duration_of(std::string_view option, const std::string& text);
double time_of(std::string_view option, const std::string& text);
/// 0 if it is not given.
std::uint32_t people_of(const Arguments& arguments);
tiled::Options tiled_options_of(const Arguments& arguments);

/// The game time that --at names, which may also throw Failure.
double moment_of(const Arguments& arguments, const Simulation& simulation);
void refuse_overwriting(const Arguments& arguments, const Setup& setup);
/// Reads the world's files and the save, which may also throw Failure.
Setup setup_of(const Arguments& arguments);

} // namespace populace::tools

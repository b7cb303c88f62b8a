// The checks that the text of a world file must pass before the TOML parser sees it. In both, `file` is the number that
// `Report::add_file` gave, for the position of an error.

#pragma once

#include "core/report.hpp"

#include <optional>
#include <string_view>

namespace populace::toml {

/// Returns the text with LF line ends and no byte order mark. If the bytes are not UTF-8 text, it reports why and
/// returns nothing.
std::optional<std::string> clean_text(std::string_view bytes, std::uint32_t file, Report& report);

/// Reports an error and returns false if the text would make the parser recurse too deep or use too much memory.
/// `values` is a running estimate of the number of values in all files, to which this file's are added.
bool within_limits(std::string_view text, std::uint32_t file, std::size_t& values, Report& report);

} // namespace populace::toml

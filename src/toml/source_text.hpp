#pragma once

#include "core/report.hpp"

#include <optional>
#include <string_view>

namespace populace::toml {

/// The file as UTF-8 with plain line ends and no byte order mark, or nothing after reporting why it is not.
std::optional<std::string> clean_text(std::string_view bytes, std::uint32_t file, Report& report);

/// Refuses text that would make the parser recurse too deep or use too much memory. `values` counts across files.
bool within_limits(std::string_view text, std::uint32_t file, std::size_t& values, Report& report);

} // namespace populace::toml

#pragma once

#include "content/value.hpp"

#include <optional>

namespace populace {

/// Parses text that has passed `clean_text` and `within_limits`. A syntax error is reported and gives nothing.
std::optional<Value> read_toml(std::string_view text, std::uint32_t file, Report& report);

} // namespace populace

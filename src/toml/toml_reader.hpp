#pragma once

#include "toml/value.hpp"

namespace populace::toml {

/// How many bytes at the start of `text` are whole UTF-8 characters, by toml++'s decoder. Its parser would refuse the
/// same bytes, but gives only a rough place, and scripts of inputs do not pass through it.
std::size_t valid_utf8_size(std::string_view text);

/// Parses text that has passed `clean_text` and `within_limits`. A syntax error is reported and gives nothing.
std::optional<Value> read_toml(std::string_view text, std::uint32_t file, Report& report);

} // namespace populace::toml

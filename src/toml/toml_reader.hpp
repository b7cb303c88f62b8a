// The interface to the TOML parser, which turns the text of one world file into a `Value` tree.

#pragma once

#include "toml/value.hpp"

namespace populace::toml {

/// Returns how many bytes at the start of `text` are whole UTF-8 characters, by the decoder of toml++. The parser would
/// refuse the same bytes, but it gives only a rough position, and input scripts do not pass through it.
std::size_t valid_utf8_size(std::string_view text);

/// Parses text that has passed `clean_text` and `within_limits`. On a syntax error, it reports that and returns
/// nothing. `file` is the number that `Report::add_file` gave.
std::optional<Value> read_toml(std::string_view text, std::uint32_t file, Report& report);

} // namespace populace::toml

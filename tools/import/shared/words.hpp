// Small functions on the names and numbers in a map, and on the lists in an import's summary.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace populace::tools {

std::string_view trimmed(std::string_view text);
std::string small_letters(std::string text);
/// Returns nothing unless the whole text is one finite number.
std::optional<double> number_in(std::string_view text);
/// Formats text for a message: in quotes, and shortened if it is long.
std::string shown(std::string_view text);
/// Truncates a name, leaving room for a suffix within the world format's limit.
std::string short_name(std::string name);
/// Returns the key with a number added if it is in `taken`, and adds the result to that.
std::string unique_key(const std::string& key, std::set<std::string>& taken);

/// Returns the runs of text between any of the `marks`.
std::vector<std::string> split(std::string_view text, std::string_view marks);
/// Returns the lines under a heading, or empty text if there are none. A long list is cut short.
std::string under_heading(std::string_view heading, const std::vector<std::string>& lines);
/// Returns the full list as TOML comments for the generated file, since the summary's list may be cut short.
std::string remarked(std::string_view what, const std::vector<std::string>& objects);

} // namespace populace::tools

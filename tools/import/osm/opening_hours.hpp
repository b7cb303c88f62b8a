// Translates OpenStreetMap's opening hours.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace populace::tools {

/// Converts `opening_hours` to a world file's hours for an ordinary week of the longest open season. Rules for holidays
/// and single dates are dropped. Returns nothing for a form that is not understood, or that gives no such week.
std::optional<std::string> translate_opening_hours(std::string_view osm);

} // namespace populace::tools

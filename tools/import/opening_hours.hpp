#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace populace::tools {

/// Turns the common forms of OpenStreetMap's `opening_hours` into a world file's hours for an ordinary week.
/// Rules for holidays and single dates are dropped. Gives nothing for what it does not understand.
std::optional<std::string> translate_opening_hours(std::string_view osm);

} // namespace populace::tools

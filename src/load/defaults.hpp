// The built-in defaults, as TOML text. `read_document` parses them and fills in whatever the base pack leaves out.

#pragma once

#include <string_view>

namespace populace::load {

/// The calendar and climate that lie beneath every world. A world changes any of it by giving the same key.
constexpr std::string_view default_world = R"(
[calendar]
weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
seasons = ["spring", "summer", "autumn", "winter"]

[seasons]
spring = { temperature = [4, 18], daylight = "14h" }
summer = { temperature = [14, 30], daylight = "16h" }
autumn = { temperature = [3, 16], daylight = "11h" }
winter = { temperature = [-10, 5], daylight = "9h" }

[temperature.bands]
dawn = [3, 4, 1, 0]
day = [0, 1, 4, 4]
dusk = [0, 3, 4, 1]
night = [4, 4, 1, 0]

[moon]
phases = ["new", "waxing", "full", "waning"]

[weather.sun]
lasts = "4h"
vary = "2h"

[weather.rain]
chance = { spring = 0.4, summer = 0.2, autumn = 0.6, winter = 0.3 }
when = "world.temperature > 0"
lasts = "2h"
vary = "1h"

[weather.snow]
chance = { spring = 0.1, autumn = 0.1, winter = 0.5 }
when = "world.temperature < 2"
factor = "1 + (2 - world.temperature) / 10"
lasts = "3h"
vary = "1h"
)";

} // namespace populace::load

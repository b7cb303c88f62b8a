#pragma once

#include "core/schedule.hpp"

#include <string>
#include <string_view>

/// The one grammar for durations, times and opening hours. Each `parse_` function throws TextError.
namespace populace::inline core {

struct Duration {
    double seconds = 0;
    bool play = false;
};

/// What hours may refer to.
struct Calendar {
    std::vector<std::string> weekdays;
    std::vector<Seconds> daylight{12 * hour}; ///< By day of the year, centred on noon.
    Seconds twilight = hour;
};

/// Seconds in a unit such as "min" or "hours".
std::optional<double> unit_seconds(std::string_view unit);

/// "90s", "1h30min", "-2h", "3s play".
Duration parse_duration(std::string_view text);
/// "18:30", "6:30 pm", "noon", "24:00": seconds since midnight.
Seconds parse_time_of_day(std::string_view text);
/// "day 2 18:30", "day 2" or "18:30" (on day 1).
GameTime parse_moment(std::string_view text);
/// "09:00-17:00", "mon-fri 09:00-12:00, 13:00-17:00; sat", "sunrise-30min to noon", "always", "never".
Schedule parse_schedule(std::string_view text, const Calendar& calendar);
/// "18:00", "sunset+1h", "sun 08:00, 14:00": each is open for one second. A range stands for its end.
Schedule parse_times(std::string_view text, const Calendar& calendar);
/// Whether the text is times without ranges. It does not throw.
bool is_times(std::string_view text, const Calendar& calendar);

} // namespace populace::inline core

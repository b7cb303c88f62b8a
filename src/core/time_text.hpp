// Parses the durations, times and opening hours of world files, so that every key accepts the same grammar. Each
// `parse_` function throws `TextError` for bad text.

#pragma once

#include "core/schedule.hpp"

#include <string>
#include <string_view>

namespace populace::inline core {

struct Duration {
    double seconds = 0;
    bool play = false; ///< True if the seconds are play time, as in "3s play", and false for game time.
};

/// The parts of a world's calendar that hours may refer to: the names of its days, and its sunrise and sunset.
struct Calendar {
    std::vector<std::string> weekdays;
    std::vector<Seconds> daylight{12 * hour}; ///< The length of daylight on each day of the year, centred on noon.
    Seconds twilight = hour;                  ///< The length of dawn, and of dusk.
};

/// Returns the seconds in a unit such as "min" or "hours", or nothing if the word is not a unit.
std::optional<double> unit_seconds(std::string_view unit);

/// Parses a duration such as "90s", "1h30min", "-2h" or "3s play".
Duration parse_duration(std::string_view text);
/// Parses a time such as "18:30", "6:30 pm", "noon" or "24:00" into seconds since midnight.
Seconds parse_time_of_day(std::string_view text);
/// Parses a moment such as "day 2 18:30", "day 2" or "18:30" (which is on day 1).
GameTime parse_moment(std::string_view text);
/// Parses hours such as "09:00-17:00", "mon-fri 09:00-12:00, 13:00-17:00; sat", "sunrise-30min to noon", "always" or
/// "never".
Schedule parse_schedule(std::string_view text, const Calendar& calendar);
/// Parses times such as "18:00", "sunset+1h" or "sun 08:00, 14:00" into a schedule that is open for one second at each.
/// A range stands for its end.
Schedule parse_times(std::string_view text, const Calendar& calendar);
/// Returns true if the text holds only single times. Returns false, without throwing, for a range or for bad text.
bool is_times(std::string_view text, const Calendar& calendar);

} // namespace populace::inline core

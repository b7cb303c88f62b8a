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

/// The parts of a world's calendar that hours may refer to: its days and seasons, and its sunrise and sunset.
struct Calendar {
    struct Season {
        std::string name;
        std::size_t first = 0; ///< How many days of the year come before it.
        std::size_t days = 0;
    };

    std::vector<std::string> weekdays;
    std::vector<Seconds> daylight{12 * hour}; ///< The length of daylight on each day of the year, centred on noon.
    Seconds twilight = hour;                  ///< The length of dawn, and of dusk.
    std::vector<Season> seasons{};
    /// If not null, hours count only on the days that this schedule has open. A range belongs to the day it starts.
    const Schedule* only_on = nullptr;
};

/// Returns the seconds in a unit such as "min" or "hours", or nothing if the word is not a unit.
std::optional<double> unit_seconds(std::string_view unit);

/// Parses a duration such as "90s", "1h30min", "-2h" or "3s play".
Duration parse_duration(std::string_view text);
/// Parses a time such as "18:30", "6:30 pm", "noon" or "24:00" into seconds since midnight.
Seconds parse_time_of_day(std::string_view text);
/// Parses a moment such as "day 2 18:30", "day 2", "18:30" (which is on day 1) or "year 2 autumn 3 10:00". A date
/// without a year is the first such moment that is not before `from`.
GameTime parse_moment(std::string_view text, const Calendar& calendar = {}, GameTime from = {});
/// Parses a date such as "autumn 3", and returns how many days of the year come before it.
std::size_t parse_day_of_year(std::string_view text, const Calendar& calendar);
/// Parses whole days such as "mon-fri", "summer", "autumn 3" or "spring sat; day 40".
Schedule parse_days(std::string_view text, const Calendar& calendar);
/// Parses hours such as "09:00-17:00", "mon-fri 09:00-12:00, 13:00-17:00; sat", "sunrise-30min to noon",
/// "autumn 3 10:00-12:00", "always" or "never".
Schedule parse_schedule(std::string_view text, const Calendar& calendar);
/// Parses times such as "18:00", "sunset+1h" or "sun 08:00, 14:00" into a schedule that is open for one second at each.
/// A range stands for its end.
Schedule parse_times(std::string_view text, const Calendar& calendar);
/// Returns true if the text holds only single times. Returns false, without throwing, for a range or for bad text.
bool is_times(std::string_view text, const Calendar& calendar);

} // namespace populace::inline core

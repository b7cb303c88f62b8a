// Calendar arithmetic: turns a game time into a year, a season and a day, and finds how long the sun is up on that day.
// A year is the world's seasons laid end to end, and day 1 is the first day of the first season.

#include "model/climate.hpp"

namespace populace::inline model {

Date date_of(const Climate& climate, Seconds time) {
    std::int64_t year_days = 0;
    for (const Season& season : climate.seasons) {
        year_days += season.days;
    }
    year_days = std::max<std::int64_t>(year_days, 1);
    Date date{time / day / year_days, 0, time / day % year_days};
    while (date.days >= climate.seasons[date.season].days) {
        date.days -= climate.seasons[date.season++].days;
    }
    return date;
}

Calendar calendar_of(const Climate& climate) {
    Calendar calendar{climate.weekdays, {}, climate.twilight};
    for (std::size_t row = 0; row < climate.seasons.size(); ++row) {
        const Season& season = climate.seasons[row];
        calendar.seasons.push_back({season.name, calendar.daylight.size(), static_cast<std::size_t>(season.days)});
        for (std::int64_t days = 0; days < season.days; ++days) {
            calendar.daylight.push_back(static_cast<Seconds>(daylight_on(climate, {0, row, days})));
        }
    }
    return calendar;
}

double daylight_on(const Climate& climate, const Date& date) {
    // Interpolate between the middle of this season and the middle of the nearer of its two neighbours.
    const std::size_t count = climate.seasons.size();
    const Season& own = climate.seasons[date.season];
    const double past_middle = static_cast<double>(date.days) + 0.5 - (static_cast<double>(own.days) / 2);
    const Season& other = climate.seasons[(date.season + (past_middle < 0 ? count - 1 : 1)) % count];
    const double share = std::abs(past_middle) / (static_cast<double>(own.days + other.days) / 2);
    return static_cast<double>(own.daylight) + (static_cast<double>(other.daylight - own.daylight) * share);
}

} // namespace populace::inline model

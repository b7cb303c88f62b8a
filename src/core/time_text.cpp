// Parses single durations, times of day, moments and dates, such as "1h30min", "6:30 pm" and "autumn 3 10:00". Hours
// that repeat are parsed in hours_text.cpp.

#include "core/time_text.hpp"

#include "core/time_scanner.hpp"

namespace populace::inline core {

std::optional<double> unit_seconds(std::string_view unit) {
    struct Unit {
        double seconds;
        std::array<std::string_view, 5> names;
    };
    static constexpr std::array<Unit, 4> units{{{1, {"s", "sec", "secs", "second", "seconds"}},
                                                {minute, {"m", "min", "mins", "minute", "minutes"}},
                                                {hour, {"h", "hr", "hrs", "hour", "hours"}},
                                                {day, {"d", "day", "days"}}}};
    for (const Unit& known : units) {
        if (!unit.empty() && std::find(known.names.begin(), known.names.end(), unit) != known.names.end()) {
            return known.seconds;
        }
    }
    return std::nullopt;
}

Duration parse_duration(std::string_view text) {
    TimeScanner in(text, "a duration", R"("90s", "20min", "1h30min" or "2d")");
    const bool negative = in.take("-");
    in.take("+");
    Duration duration;
    for (bool first = true; first || is_digit(in.peek()); first = false) {
        const double count = in.number();
        const std::optional<double> unit = unit_seconds(in.word());
        if (!unit) {
            in.fail(in.peek() == ',' ? "decimals take a point" : "each number needs a unit (s, min, h or d)");
        }
        duration.seconds += count * *unit;
    }
    duration.play = in.take("play");
    in.expect_end();
    if (duration.seconds > limits::duration_days * day) {
        throw TextError{cat(in_quotes(text), " is too long; the limit is ", limits::duration_days, "d")};
    }
    duration.seconds *= negative ? -1 : 1;
    return duration;
}

Seconds parse_time_of_day(std::string_view text) {
    TimeScanner in(text, "a time of day", R"("18:30" or "6:30 pm")");
    const Seconds time = scan_time(in);
    in.expect_end();
    return time;
}

GameTime parse_moment(std::string_view text, const Calendar& calendar, GameTime from) {
    TimeScanner in(text, "a time",
                   calendar.seasons.empty() ? R"("18:30" or "day 2 18:30")"
                                            : R"("18:30", "day 2 18:30" or, with a season, "autumn 3 18:30")");
    const bool has_year = !calendar.seasons.empty() && in.take("year");
    const Seconds year = std::ssize(calendar.daylight) * day;
    Seconds date = has_year ? static_cast<Seconds>(scan_date(in)) * year : 0;
    const Calendar::Season* season = scan_season(in, calendar);
    const bool has_number = season == nullptr && !has_year && in.take("day");
    const bool has_weekday = season == nullptr && !has_year && !has_number && at_weekday(in, calendar);
    const bool has_day = season != nullptr || has_year || has_number || has_weekday;
    if (has_weekday) {
        date = static_cast<Seconds>(scan_weekday(in, calendar)) * day;
    } else if (season != nullptr) {
        date += static_cast<Seconds>(in.at_count() ? scan_day_of(in, *season) : season->first) * day;
        in.take(",");
    } else if (has_number) {
        date = static_cast<Seconds>(scan_date(in)) * day;
    }
    const bool has_time = !has_day || !in.done();
    Seconds time = date + (has_time ? scan_time(in) : 0);
    in.expect_end();
    if (has_weekday || (season != nullptr && !has_year)) {
        // A date without a time has not passed while its day lasts.
        const Seconds earliest = has_time ? Seconds{from.count} : from.count / day * day;
        time = std::max<Seconds>(
            earliest + wrap(time - earliest, has_weekday ? std::ssize(calendar.weekdays) * day : year), from.count);
    }
    if (static_cast<double>(time) > limits::clock_days * day) {
        in.fail(cat("a world lasts at most ", limits::clock_days, " days"));
    }
    return GameTime::at(time);
}

std::size_t parse_day_of_year(std::string_view text, const Calendar& calendar) {
    TimeScanner in(text, "a date", R"("autumn 3")");
    const Calendar::Season* season = scan_season(in, calendar);
    if (season == nullptr) {
        in.fail(cat("it does not begin with a season", suggest(in.word(), names_of(calendar.seasons))));
    }
    const std::size_t date = scan_day_of(in, *season);
    in.expect_end();
    return date;
}

} // namespace populace::inline core

// Parses opening hours, such as "mon-fri 09:00-17:00; sat sunrise-noon", in two steps. `scan_clauses` turns the text
// into clauses, each one range on some days, and `lay_out` repeats those over the calendar to make a `Schedule`.

#include "core/time_scanner.hpp"

#include <numeric>

namespace populace::inline core {
namespace {

/// Reads a list of dates such as "summer", "autumn 3, 10", "winter 15-17" or "spring 20 to summer 5". Returns a flag
/// for each day of the year, or no flags if no season comes next.
std::vector<bool> scan_dates(TimeScanner& in, const Calendar& calendar) {
    std::vector<bool> dates;
    const Calendar::Season* season = scan_season(in, calendar);
    while (season != nullptr) {
        dates.resize(calendar.daylight.size());
        const bool has_day = in.at_count();
        std::size_t date = has_day ? scan_day_of(in, *season) : season->first;
        std::size_t last = has_day ? date : season->first + season->days - 1;
        if (in.take("-") || in.take("to")) {
            const Calendar::Season* other = scan_season(in, calendar);
            if (other == nullptr && !in.at_count()) {
                in.fail(R"(dates run up to a day or a season, as in "autumn 3-5")");
            }
            season = other != nullptr ? other : season;
            last = in.at_count() ? scan_day_of(in, *season) : season->first + season->days - 1;
            if (other == nullptr && last < date) {
                in.fail("give the earlier day first");
            }
        }
        for (; date != last; date = (date + 1) % dates.size()) {
            dates[date] = true;
        }
        dates[last] = true;
        if (!in.take(",")) {
            break;
        }
        season = in.at_count() ? season : scan_season(in, calendar);
    }
    return dates;
}

/// Reads a run of days such as "sat", "mon-fri" or "weekdays", and returns the first and the last. The weekend is the
/// last two days of the week.
std::pair<std::size_t, std::size_t> scan_days(TimeScanner& in, const Calendar& calendar) {
    const std::size_t count = calendar.weekdays.size();
    if (count > 2 && in.take("weekdays")) {
        return {0, count - 3};
    }
    if (count > 2 && (in.take("weekends") || in.take("weekend"))) {
        return {count - 2, count - 1};
    }
    const std::size_t first = scan_weekday(in, calendar);
    return {first, in.take("-") || in.take("to") ? scan_weekday(in, calendar) : first};
}

/// Reads a list such as "mon-fri, sun", and returns the days' indices in order. An empty list means every day.
std::vector<std::size_t> scan_weekdays(TimeScanner& in, const Calendar& calendar) {
    const std::vector<std::string>& weekdays = calendar.weekdays;
    std::vector<std::size_t> days;
    while (!in.take("daily") && !in.at_time() && !in.done() && in.peek() != ';') {
        auto [weekday, last] = scan_days(in, calendar);
        for (; weekday != last; weekday = (weekday + 1) % weekdays.size()) {
            days.push_back(weekday);
        }
        days.push_back(last);
        in.take(",");
    }
    std::ranges::sort(days);
    days.erase(std::unique(days.begin(), days.end()), days.end());
    if (days.empty()) {
        for (std::size_t i = 0; i < weekdays.size(); ++i) {
            days.push_back(i);
        }
    }
    return days;
}

/// A time of day that may follow the sun.
struct DayMark {
    Seconds time = 0; ///< Seconds since midnight, on a day with no daylight at all.
    int sun = 0;      ///< -1 if the time moves with sunrise, 1 if with sunset, and 0 if it is fixed.

    /// Returns the seconds since midnight on a day with that much daylight, which is centred on noon.
    Seconds on(Seconds daylight) const { return time + (sun * daylight / 2); }
};

/// Reads a clock time, or a time by the sun such as "sunset-30min". "dawn" and "dusk" are when those phases begin, half
/// a twilight before sunrise and sunset.
DayMark scan_mark(TimeScanner& in, const Calendar& calendar) {
    const Seconds noon = 12 * hour;
    const Seconds early = noon - (calendar.twilight / 2);
    for (const auto& [name, mark] : {std::pair{"sunrise", DayMark{noon, -1}},
                                     {"sunset", {noon, 1}},
                                     {"dawn", {early, -1}},
                                     {"dusk", {early, 1}}}) {
        if (in.take(name)) {
            return {mark.time + in.offset(), mark.sun};
        }
    }
    return {scan_time(in)};
}

/// One range, or one time, on some days of the week.
struct Clause {
    std::vector<bool> dates; ///< For each day of the year, whether it counts. If it is empty, all do.
    std::vector<std::size_t> days;
    bool dated; ///< If true, `days` holds one day counted from the start of the world, which does not repeat.
    DayMark begin;
    DayMark end;
    bool range = true;          ///< False for a single time, which is both `begin` and `end`.
    std::size_t ends_after = 0; ///< 1 if the range ends on the next day, and otherwise 0.
};

/// Reads the whole text, and returns a clause for each range or time in it. Days without times, as in "sat", are open
/// all day.
std::vector<Clause> scan_clauses(TimeScanner& in, const Calendar& calendar) {
    std::vector<Clause> clauses;
    if (in.done()) {
        in.fail();
    }
    while (!in.done()) {
        if (in.peek() == ';') {
            in.fail();
        }
        const bool dated = in.take("day");
        const std::vector<bool> dates = dated ? std::vector<bool>{} : scan_dates(in, calendar);
        const std::vector<std::size_t> days = dated ? std::vector{scan_date(in)} : scan_weekdays(in, calendar);
        if (!in.at_time()) {
            clauses.push_back({dates, days, dated, {0}, {day}});
        }
        while (in.at_time()) {
            const DayMark begin = scan_mark(in, calendar);
            const bool range = in.take("-") || in.take("to");
            clauses.push_back({dates, days, dated, begin, range ? scan_mark(in, calendar) : begin, range});
            // A range crosses midnight only if it does so all year; "07:00-sunrise" is just empty in summer.
            const DayMark end = clauses.back().end;
            const auto backwards = [&](Seconds daylight) { return end.on(daylight) <= begin.on(daylight); };
            const auto [shortest, longest] = std::ranges::minmax(calendar.daylight);
            clauses.back().ends_after = range && backwards(shortest) && backwards(longest) ? 1 : 0;
            in.take(",");
        }
        in.take(";");
    }
    return clauses;
}

/// Returns true if the clause's dates, and the calendar's `only_on`, take in that day of the world.
bool falls_on(const Clause& clause, const Calendar& calendar, std::size_t date) {
    return (clause.dates.empty() || clause.dates[date % clause.dates.size()]) &&
           (calendar.only_on == nullptr || calendar.only_on->at(GameTime::at(static_cast<Seconds>(date) * day)).open);
}

/// Makes a schedule by repeating the clauses over a period: a week, or longer if any clause follows the sun or has a
/// date. With `ends_only`, the schedule is open only for the one second at which each clause ends.
Schedule lay_out(const std::vector<Clause>& clauses, const Calendar& calendar, bool ends_only) {
    const std::size_t week = calendar.weekdays.size();
    const std::size_t year = calendar.daylight.size();
    const bool is_yearly = std::ranges::any_of(
        clauses, [](const Clause& each) { return each.begin.sun != 0 || each.end.sun != 0 || !each.dates.empty(); });
    const std::size_t all_time = ((static_cast<std::size_t>(limits::clock_days) / week) + 1) * week;
    const std::size_t cycle = is_yearly ? std::min(std::lcm(week, year), all_time) : week;
    const Schedule* only_on = calendar.only_on;
    const std::size_t days = std::max(std::ranges::any_of(clauses, &Clause::dated) ? all_time : cycle,
                                      only_on != nullptr ? static_cast<std::size_t>(only_on->period() / day) : 0);
    std::vector<Schedule::Range> all;
    for (const Clause& clause : clauses) {
        for (const std::size_t weekday : clause.days) {
            for (std::size_t date = weekday; date < days; date += clause.dated ? days : week) {
                if (!falls_on(clause, calendar, date)) {
                    continue;
                }
                const Seconds midnight = static_cast<Seconds>(date) * day;
                const Seconds daylight = calendar.daylight[date % year];
                const std::size_t last = date + clause.ends_after;
                const Seconds end = (static_cast<Seconds>(last) * day) + clause.end.on(calendar.daylight[last % year]);
                all.push_back({ends_only ? end : midnight + clause.begin.on(daylight), ends_only ? end + 1 : end});
            }
        }
        if (all.size() > limits::ranges) {
            throw TextError{cat("these hours come to more than ", limits::ranges, " ranges; simplify them")};
        }
    }
    return {static_cast<Seconds>(days) * day, all};
}

} // namespace

Schedule parse_days(std::string_view text, const Calendar& calendar) {
    TimeScanner in(text, "a list of days", R"("mon-fri", "summer" or "autumn 3")");
    const std::vector<Clause> clauses = scan_clauses(in, calendar);
    const auto is_whole_day = [](const Clause& each) {
        return each.begin.time == 0 && each.end.time == day && each.end.sun == 0;
    };
    if (!std::ranges::all_of(clauses, is_whole_day)) {
        in.fail("it takes no hours");
    }
    return lay_out(clauses, calendar, false);
}

Schedule parse_schedule(std::string_view text, const Calendar& calendar) {
    TimeScanner in(text, "a range of hours", R"("09:00-17:00" or "mon-fri 09:00-17:00; sat sunrise-noon")");
    const Seconds week = static_cast<Seconds>(calendar.weekdays.size()) * day;
    if (const bool always = in.take("always") || in.take("24/7"); always || in.take("never")) {
        in.expect_end();
        if (always && calendar.only_on != nullptr) {
            return *calendar.only_on;
        }
        return always ? Schedule::always(week) : Schedule(week, {});
    }
    const std::vector<Clause> clauses = scan_clauses(in, calendar);
    if (!std::ranges::all_of(clauses, &Clause::range)) {
        in.fail("a range needs a start and an end");
    }
    return lay_out(clauses, calendar, false);
}

Schedule parse_times(std::string_view text, const Calendar& calendar) {
    TimeScanner in(text, "a time", R"("18:30", "sunset-30min" or "sun 14:00")");
    return lay_out(scan_clauses(in, calendar), calendar, true);
}

bool is_times(std::string_view text, const Calendar& calendar) {
    try {
        TimeScanner in(text, "", "");
        return std::ranges::none_of(scan_clauses(in, calendar), &Clause::range);
    } catch (const TextError&) {
        return false;
    }
}

} // namespace populace::inline core

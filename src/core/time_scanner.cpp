// Reads clock times, weekdays, seasons and the numbers of days.

#include "core/time_scanner.hpp"

namespace populace::inline core {
namespace {

/// Returns the weekdays that a word may mean. A name may be cut to two letters or more.
std::vector<std::size_t> weekdays_called(std::string_view word, std::span<const std::string> weekdays) {
    std::vector<std::size_t> matches;
    for (std::size_t i = 0; i < weekdays.size(); ++i) {
        const std::string name = lower_case(weekdays[i]);
        if (name == word) {
            return {i};
        }
        if (word.size() >= 2 && name.starts_with(word)) {
            matches.push_back(i);
        }
    }
    return matches;
}

} // namespace

Seconds scan_time(TimeScanner& in) {
    if (in.take("noon")) {
        return 12 * hour;
    }
    if (in.take("midnight")) {
        return 0;
    }
    Seconds hours = in.whole(1, 2);
    const bool has_minutes = in.take(":") || in.take(".");
    const Seconds minutes = has_minutes ? in.whole(2, 2) : 0;
    const Seconds seconds = has_minutes && in.take(":") ? in.whole(2, 2) : 0;
    const bool morning = in.take("am") || in.take("a.m.");
    if (morning || in.take("pm") || in.take("p.m.")) {
        if (hours < 1 || hours > 12) {
            in.fail("with am or pm the hour is 1 to 12");
        }
        hours = (hours % 12) + (morning ? 0 : 12);
    } else if (!has_minutes) {
        in.fail("an hour needs its minutes, or am or pm");
    }
    const Seconds time = (hours * hour) + (minutes * minute) + seconds;
    if (minutes > 59 || seconds > 59 || time > day) {
        in.fail("a day runs from 00:00 to 24:00");
    }
    return time;
}

bool at_weekday(TimeScanner& in, const Calendar& calendar) {
    const std::size_t start = in.position();
    const bool is_there = !in.at_time() && weekdays_called(in.word(), calendar.weekdays).size() == 1;
    in.go_back_to(start);
    return is_there;
}

std::size_t scan_weekday(TimeScanner& in, const Calendar& calendar) {
    const std::string_view word = in.word();
    if (word.empty()) {
        in.fail();
    }
    const std::vector<std::size_t> matches = weekdays_called(word, calendar.weekdays);
    if (matches.size() == 1) {
        return matches.front();
    }
    if (word == "birthday") {
        in.fail(
            R"("birthday" comes first, as in "birthday 19:00-21:00", and only in a schedule, an appointment or a day plan)");
    }
    std::vector<std::string> known = names_of(calendar.seasons);
    if (find_name(word, known)) {
        in.fail(R"(the season comes first, as in "summer mon-fri", or after a semicolon)");
    }
    known.insert(known.begin(), calendar.weekdays.begin(), calendar.weekdays.end());
    throw TextError{
        cat(in_quotes(word), " is not a day of the week or a season, or fits several", suggest(word, known))};
}

const Calendar::Season* scan_season(TimeScanner& in, const Calendar& calendar) {
    const std::size_t start = in.position();
    const Calendar::Season* longest = nullptr;
    std::size_t end = start;
    for (const Calendar::Season& season : calendar.seasons) {
        const std::string name = lower_case(season.name);
        if (!name.empty() && in.take(name) && in.position() > end &&
            (in.at_count() || weekdays_called(name, calendar.weekdays).size() != 1)) {
            longest = &season;
            end = in.position();
        }
        in.go_back_to(start);
    }
    in.go_back_to(end);
    return longest;
}

std::size_t scan_day_of(TimeScanner& in, const Calendar::Season& season) {
    const auto number = static_cast<std::size_t>(in.whole(1, 6));
    if (number < 1 || number > season.days) {
        in.fail(cat("the days of ", season.name, " are 1 to ", season.days));
    }
    return season.first + number - 1;
}

std::size_t scan_date(TimeScanner& in) {
    const Seconds number = in.whole(1, 6);
    if (number < 1 || static_cast<double>(number) > limits::clock_days) {
        in.fail(cat("days count from 1 to ", limits::clock_days));
    }
    in.take(",");
    return static_cast<std::size_t>(number - 1);
}

} // namespace populace::inline core

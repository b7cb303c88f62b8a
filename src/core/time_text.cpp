// Parses the durations, times of day and opening hours that world files use, such as "1h30min", "6:30 pm" and "mon-fri
// 09:00-17:00; sat sunrise-noon". Hours are parsed in two steps: `scan_clauses` turns the text into clauses, each one
// range on some days, and `lay_out` repeats those over the calendar to make a `Schedule`. Bad text throws a `TextError`
// that shows an example of good text.

#include "core/time_text.hpp"

#include "core/limits.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"

#include <array>
#include <numeric>
#include <utility>

namespace populace::inline core {
namespace {

/// Reads text from left to right, ignoring letter case and skipping whitespace.
class Scanner {
public:
    /// `what` and `example` go into error messages: "... is not `what`; write it like `example`".
    Scanner(std::string_view text, const char* what, const char* example)
        : original_(text), what_(what), example_(example) {
        if (text.size() > limits::expression_bytes) {
            fail(cat("it is longer than ", limits::expression_bytes, " characters"));
        }
        text_ = lower_case(text);
        // Undo what word processors do: they turn hyphens into dashes, and make whitespace non-breaking.
        for (const auto& [typed, meant] :
             {std::pair<std::string_view, char>{"\u2013", '-'}, {"\u2014", '-'}, {"\u00a0", ' '}, {"\u202f", ' '}}) {
            for (std::size_t at = text_.find(typed); at != std::string::npos; at = text_.find(typed, at)) {
                text_.replace(at, typed.size(), typed.size(), ' ');
                text_[at] = meant;
            }
        }
    }

    [[noreturn]] void fail(std::string_view cause = {}) const {
        throw TextError{cat(in_quotes(original_), " is not ", what_, cause.empty() ? "" : ": ", cause,
                            "; write it like ", example_)};
    }

    /// Skips whitespace and returns the next character without consuming it, or '\0' at the end.
    char peek() {
        while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\t')) {
            ++at_;
        }
        return at_ < text_.size() ? text_[at_] : '\0';
    }
    bool done() { return peek() == '\0' && at_ == text_.size(); }
    void expect_end() {
        if (!done()) {
            fail();
        }
    }

    /// Consumes the token and returns true if it comes next. A word must end there, so "day" does not match "days".
    bool take(std::string_view token) {
        peek();
        const std::size_t end = at_ + token.size();
        if (text_.compare(at_, token.size(), token) != 0 ||
            (is_letter(token.back()) && end < text_.size() && is_letter(text_[end]))) {
            return false;
        }
        at_ = end;
        return true;
    }

    std::string_view word() {
        return run([](char c) { return is_word(c) && !is_digit(c); });
    }
    std::string_view digits() { return run(is_digit); }

    double number() {
        const std::optional<double> value = number_in<double>(run([](char c) { return is_digit(c) || c == '.'; }));
        if (!value) {
            fail();
        }
        return *value;
    }

    /// Reads a whole number, and fails unless it has an allowed number of digits.
    Seconds whole(std::size_t fewest_digits, std::size_t most_digits) {
        const std::string_view text = digits();
        if (text.size() < fewest_digits || text.size() > most_digits) {
            fail();
        }
        Seconds value = 0;
        read_number(text, value);
        return value;
    }

    /// Returns true if a time of day comes next, without consuming it.
    bool at_time() {
        if (is_digit(peek())) {
            return true;
        }
        const std::size_t start = at_;
        const bool named = std::ranges::any_of(std::array{"noon", "midnight", "sunrise", "sunset", "dawn", "dusk"},
                                               [this](const char* name) { return take(name); });
        at_ = start;
        return named;
    }

    /// Returns true if a whole number comes next that is no clock time: the 3 of "autumn 3", but not of "autumn 3pm".
    bool at_count() {
        const std::size_t start = at_;
        const bool has_digits = !digits().empty();
        const bool is_time = take(":") || take(".") || take("am") || take("pm") || take("a.m.") || take("p.m.");
        at_ = start;
        return has_digits && !is_time;
    }
    /// These two let a caller try one reading of the text, and go back if it does not fit.
    std::size_t position() const { return at_; }
    void go_back_to(std::size_t position) { at_ = position; }

    /// Reads an offset such as "-30min" or "+1h30min", or returns 0 if there is none. In "sunrise-6pm" the dash makes a
    /// range, so nothing is consumed.
    Seconds offset() {
        const std::size_t start = at_;
        const bool earlier = take("-");
        const bool signed_value = earlier || take("+");
        double seconds = 0;
        std::size_t end = start;
        while (signed_value && is_digit(peek())) {
            const double count = number();
            const std::optional<double> unit = unit_seconds(word());
            if (!unit) {
                break;
            }
            seconds += count * *unit;
            end = at_;
        }
        at_ = end;
        if (seconds > 12 * hour) {
            fail("a time is at most 12h from sunrise or sunset");
        }
        return static_cast<Seconds>(earlier ? -seconds : seconds);
    }

private:
    /// Consumes and returns the longest run of characters that pass `belongs`.
    std::string_view run(bool (*belongs)(char)) {
        peek();
        const std::size_t first = at_;
        while (at_ < text_.size() && belongs(text_[at_])) {
            ++at_;
        }
        return std::string_view(text_).substr(first, at_ - first);
    }

    std::string_view original_;
    std::string text_;
    const char* what_;
    const char* example_;
    std::size_t at_ = 0;
};

/// Reads a clock time such as "18:30", "6pm" or "noon", and returns the seconds since midnight.
Seconds scan_time(Scanner& in) {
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

/// Returns true if a weekday comes next, without consuming it.
bool at_weekday(Scanner& in, const Calendar& calendar) {
    const std::size_t start = in.position();
    const bool is_there = !in.at_time() && weekdays_called(in.word(), calendar.weekdays).size() == 1;
    in.go_back_to(start);
    return is_there;
}

/// Reads a weekday and returns its index.
std::size_t scan_weekday(Scanner& in, const Calendar& calendar) {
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

/// Reads the name of a season, if one comes next. A word that could also be a weekday is the season only if the number
/// of a day follows it.
const Calendar::Season* scan_season(Scanner& in, const Calendar& calendar) {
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

/// Reads the number of a day of the season, and returns how many days of the year come before that day.
std::size_t scan_day_of(Scanner& in, const Calendar::Season& season) {
    const auto number = static_cast<std::size_t>(in.whole(1, 6));
    if (number < 1 || number > season.days) {
        in.fail(cat("the days of ", season.name, " are 1 to ", season.days));
    }
    return season.first + number - 1;
}

/// Reads a list of dates such as "summer", "autumn 3, 10", "winter 15-17" or "spring 20 to summer 5". Returns a flag
/// for each day of the year, or no flags if no season comes next.
std::vector<bool> scan_dates(Scanner& in, const Calendar& calendar) {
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
std::pair<std::size_t, std::size_t> scan_days(Scanner& in, const Calendar& calendar) {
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

/// Reads the number after the word "day", and returns how many days come before that one: "day 1" gives 0.
std::size_t scan_date(Scanner& in) {
    const Seconds number = in.whole(1, 6);
    if (number < 1 || static_cast<double>(number) > limits::clock_days) {
        in.fail(cat("days count from 1 to ", limits::clock_days));
    }
    in.take(",");
    return static_cast<std::size_t>(number - 1);
}

/// Reads a list such as "mon-fri, sun", and returns the days' indices in order. An empty list means every day.
std::vector<std::size_t> scan_weekdays(Scanner& in, const Calendar& calendar) {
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
DayMark scan_mark(Scanner& in, const Calendar& calendar) {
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
std::vector<Clause> scan_clauses(Scanner& in, const Calendar& calendar) {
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
    Scanner in(text, "a duration", R"("90s", "20min", "1h30min" or "2d")");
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
    Scanner in(text, "a time of day", R"("18:30" or "6:30 pm")");
    const Seconds time = scan_time(in);
    in.expect_end();
    return time;
}

GameTime parse_moment(std::string_view text, const Calendar& calendar, GameTime from) {
    Scanner in(text, "a time",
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
    Scanner in(text, "a date", R"("autumn 3")");
    const Calendar::Season* season = scan_season(in, calendar);
    if (season == nullptr) {
        in.fail(cat("it does not begin with a season", suggest(in.word(), names_of(calendar.seasons))));
    }
    const std::size_t date = scan_day_of(in, *season);
    in.expect_end();
    return date;
}

Schedule parse_days(std::string_view text, const Calendar& calendar) {
    Scanner in(text, "a list of days", R"("mon-fri", "summer" or "autumn 3")");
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
    Scanner in(text, "a range of hours", R"("09:00-17:00" or "mon-fri 09:00-17:00; sat sunrise-noon")");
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
    Scanner in(text, "a time", R"("18:30", "sunset-30min" or "sun 14:00")");
    return lay_out(scan_clauses(in, calendar), calendar, true);
}

bool is_times(std::string_view text, const Calendar& calendar) {
    try {
        Scanner in(text, "", "");
        return std::ranges::none_of(scan_clauses(in, calendar), &Clause::range);
    } catch (const TextError&) {
        return false;
    }
}

} // namespace populace::inline core

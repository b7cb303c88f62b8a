// A parser for the grammar of `opening_hours`, which also takes the slips that mappers often make.
#include "import/osm/hours_rules.hpp"

#include <algorithm>
#include <cctype>
#include <span>

namespace populace::tools {
namespace {

/// How long a place with an open end, such as "18:00+", is assumed to stay open.
constexpr int open_end_minutes = 5 * 60;
constexpr std::array<std::string_view, 12> month_names{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};
/// The day of a leap year on which each month starts, counted from 0.
constexpr std::array month_starts{0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366};
constexpr int usual_easter = 98;
constexpr std::array<HoursRule::Time, 6> named_times{{{5 * 60, "dawn"},
                                                      {6 * 60, "sunrise"},
                                                      {18 * 60, "sunset"},
                                                      {19 * 60, "dusk"},
                                                      {12 * 60, "noon"},
                                                      {day_minutes, "midnight"}}};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

/// Returns the text in lower case, with plain hyphens and spaces, one quote for each comment, and no fallback.
std::string simplify(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char>, 10> plainer{{{"\u2013", '-'},
                                                                         {"\u2014", '-'},
                                                                         {"\u2212", '-'},
                                                                         {"\uff5e", '-'},
                                                                         {"~", '-'},
                                                                         {" to ", '-'},
                                                                         {"\u00a0", ' '},
                                                                         {"\u202f", ' '},
                                                                         {"\u2009", ' '},
                                                                         {"\uff1a", ':'}}};
    std::string plain;
    while (!text.empty() && !text.starts_with("||")) {
        const auto found =
            std::ranges::find_if(plainer, [text](const auto& each) { return text.starts_with(each.first); });
        std::size_t used = found == plainer.end() ? 1 : found->first.size();
        plain += found == plainer.end() ? static_cast<char>(std::tolower(static_cast<unsigned char>(text.front())))
                                        : found->second;
        if (text.front() == '"') {
            used = std::min(text.find('"', 1), text.size() - 1) + 1;
        }
        text.remove_prefix(used);
    }
    return plain;
}

/// Any error clears `good`. A copy of the reader looks ahead.
struct RuleReader {
    /// The first and last day that a date or a whole month covers.
    struct Date {
        int first;
        int last;
        std::optional<std::size_t> month{}; ///< Set if a day of the month was given, so that another may follow.
    };

    std::string_view text;
    bool good = true;
    bool names_year = false;

    char peek() {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        return text.empty() ? '\0' : text.front();
    }
    bool take(std::string_view token) {
        peek();
        const bool found = text.starts_with(token);
        text.remove_prefix(found ? token.size() : 0);
        return found;
    }
    bool take_any(std::initializer_list<std::string_view> tokens) {
        return std::ranges::any_of(tokens, [this](std::string_view token) { return take(token); });
    }
    std::size_t digits_ahead() {
        peek();
        return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    }

    int number(std::size_t most_digits = 2) {
        const std::size_t digits = std::min(digits_ahead(), most_digits);
        good = good && digits > 0;
        int value = 0;
        for (const char c : text.substr(0, digits)) {
            value = (value * 10) + (c - '0');
        }
        text.remove_prefix(digits);
        return value;
    }

    /// Takes one of the names, which may be shortened to `shortest` letters.
    std::optional<std::size_t> name(std::span<const std::string_view> names, std::size_t shortest) {
        peek();
        const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_letter));
        for (std::size_t i = 0; i < names.size() && word.size() >= shortest; ++i) {
            if (names[i].starts_with(word)) {
                take(word);
                take(".");
                return i;
            }
        }
        return std::nullopt;
    }
    std::optional<std::size_t> weekday() { return name(weekday_names, 2); }

    /// Takes an offset such as "+2 days".
    int day_offset() {
        RuleReader ahead = *this;
        const bool back = ahead.take("-");
        if (!back && !ahead.take("+")) {
            return 0;
        }
        const int days = ahead.number(3);
        if (!ahead.good || !ahead.take_any({"days", "day"})) {
            return 0;
        }
        *this = ahead;
        return back ? -days : days;
    }

    /// Takes a year, which unlike the "0900" of a time is followed by no other time.
    bool year() {
        RuleReader ahead = *this;
        if (ahead.digits_ahead() != 4 || ahead.number(4) / 100 != 20) {
            return false;
        }
        if (RuleReader range = ahead; range.take("-")) {
            if (range.digits_ahead() != 4 || range.number(4) / 100 != 20) {
                return false;
            }
            ahead = range;
        }
        *this = ahead;
        names_year = true;
        return true;
    }

    /// Takes a day of the month, but not the hour of a time.
    std::optional<Date> day_of(std::size_t month) {
        RuleReader ahead = *this;
        const int day = ahead.digits_ahead() <= 2 ? ahead.number() : 0;
        const bool has_minutes =
            ahead.text.size() > 1 && (ahead.text[0] == ':' || ahead.text[0] == '.') && is_digit(ahead.text[1]);
        if (day < 1 || day > 31 || has_minutes || ahead.text.starts_with("am") || ahead.text.starts_with("pm")) {
            return std::nullopt;
        }
        *this = ahead;
        const int at = month_starts.at(month) + day - 1 + day_offset();
        return Date{at, at, month};
    }

    std::optional<Date> date() {
        year();
        if (take("easter")) {
            const int at = usual_easter + day_offset();
            return Date{at, at};
        }
        const std::optional<std::size_t> month = name(month_names, 3);
        if (!month) {
            return std::nullopt;
        }
        if (RuleReader ahead = *this; ahead.weekday() && ahead.take("[")) {
            const bool from_end = ahead.take("-");
            const int into = (7 * ahead.number()) - 4;
            if (ahead.take("]")) {
                *this = ahead;
                const int at =
                    (from_end ? month_starts.at(*month + 1) - into : month_starts.at(*month) + into) + day_offset();
                return Date{at, at};
            }
        }
        return day_of(*month).value_or(Date{month_starts.at(*month), month_starts.at(*month + 1) - 1});
    }

    /// Takes a date, or after a date in the same list just another day of its month.
    std::optional<Date> date_after(const std::optional<Date>& before) {
        const std::optional<Date> day = before && before->month ? day_of(*before->month) : std::nullopt;
        return day ? day : date();
    }

    static void mark(std::bitset<year_days>& days, int first, int last) {
        const auto wrapped = [](int day) { return static_cast<std::size_t>(day + (10 * int{year_days})) % year_days; };
        for (std::size_t i = 0; i <= wrapped(last - first); ++i) {
            days.set((wrapped(first) + i) % year_days);
        }
    }

    std::optional<std::bitset<year_days>> dates() {
        std::optional<std::bitset<year_days>> days;
        for (std::optional<Date> first = date(); first;) {
            const std::optional<Date> last = take("-") ? date_after(first) : first;
            good = good && last.has_value();
            days = days.value_or(0);
            mark(*days, first->first, last.value_or(*first).last);
            RuleReader ahead = *this;
            first = ahead.take(",") ? ahead.date_after(last) : std::nullopt;
            if (first) {
                *this = ahead;
            }
        }
        return days;
    }

    std::bitset<year_days> weeks() {
        std::bitset<year_days> days;
        for (bool more = true; more && good; more = take(",")) {
            const int first = number();
            const int last = take("-") ? number() : first;
            const int step = take("/") ? std::max(number(), 1) : 1;
            for (int week = first; week <= (last < first ? last + 52 : last); week += step) {
                mark(days, 7 * (week - 1), (7 * week) - 1);
            }
        }
        return days;
    }

    /// Takes the "[1,3]" of "Sa[1,3]", and returns whether that is most weeks of a month.
    bool most_weeks() {
        int count = 0;
        for (bool more = true; more && good; more = take(",")) {
            take("-");
            const int first = number();
            count += take("-") ? number() - first + 1 : 1;
        }
        good = take("]") && good;
        return day_offset() == 0 && count >= 3;
    }

    /// Takes one item of a list of days.
    std::optional<std::bitset<7>> day_range() {
        std::bitset<7> days;
        if (take_any({"ph", "sh"})) {
            day_offset();
            // "SH Mo-Fr" means those weekdays during the holidays.
            if (RuleReader(*this).weekday()) {
                day_range();
            }
            return days;
        }
        if (take_any({"daily", "every day", "everyday"})) {
            return days.set();
        }
        const std::optional<std::size_t> first = weekday();
        if (!first) {
            return std::nullopt;
        }
        if (take("[")) {
            return days.set(*first, most_weeks());
        }
        const std::optional<std::size_t> last = take("-") ? weekday() : first;
        good = good && last.has_value();
        for (std::size_t i = 0; i <= (last.value_or(0) + 7 - *first) % 7; ++i) {
            days.set((*first + i) % 7);
        }
        return days;
    }

    std::optional<std::bitset<7>> weekdays() {
        std::optional<std::bitset<7>> days;
        while (const std::optional<std::bitset<7>> range = day_range()) {
            days = days.value_or(0) | *range;
            take_any({",", "&", "/"});
        }
        return days;
    }

    std::optional<HoursRule::Time> named_time() {
        RuleReader ahead = *this;
        const bool has_offset = ahead.take("(");
        const auto found =
            std::ranges::find_if(named_times, [&ahead](const auto& each) { return ahead.take(each.sun); });
        if (found == named_times.end()) {
            return std::nullopt;
        }
        *this = ahead;
        HoursRule::Time time = *found;
        if (has_offset) {
            const bool before = take("-");
            good = (before || take("+")) && good;
            time.offset = clock() * (before ? -1 : 1);
            time.minutes += time.offset;
            good = take(")") && good && std::abs(time.offset) <= 5 * 60;
        }
        return found->sun == "noon" || found->sun == "midnight" ? HoursRule::Time{time.minutes} : time;
    }

    int clock() {
        const std::size_t digits = digits_ahead();
        int hours = number(digits == 3 ? 1 : 2);
        const bool has_minutes = digits > 2 || take_any({":", "."}) || (take("h") && digits_ahead() == 2);
        const int minutes = has_minutes ? number() : 0;
        if (const bool morning = take_any({"am", "a.m."}); morning || take_any({"pm", "p.m."})) {
            hours = (hours % 12) + (morning ? 0 : 12);
        }
        take_any({"hrs", "hs", "h", "uhr"});
        good = good && minutes < 60 && hours <= 48;
        return (hours * 60) + minutes;
    }

    bool at_time() { return is_digit(peek()) ? !RuleReader(*this).year() : RuleReader(*this).named_time().has_value(); }

    HoursRule::Time time() {
        const std::optional<HoursRule::Time> named = named_time();
        return named ? *named : HoursRule::Time{clock()};
    }

    /// Takes the end of a span. "9-5" ends in the afternoon, though "09:00-05:00" and "9-5am" end in the morning.
    HoursRule::Time end_after(HoursRule::Time begin) {
        const bool one_digit = digits_ahead() == 1;
        const std::string_view before = text;
        HoursRule::Time end = time();
        const bool on_twelve_hours =
            one_digit && before.substr(0, before.size() - text.size()).find('m') == std::string_view::npos;
        if (on_twelve_hours && begin.minutes <= 10 * 60 && end.minutes >= 60 && end.minutes <= begin.minutes) {
            end.minutes += day_minutes / 2;
        }
        return end;
    }

    HoursRule::Span span() {
        if (take_any({"24/7", "24 hours", "24hrs"}) || (!text.starts_with("24h-") && take("24h"))) {
            return {{0}, {day_minutes}};
        }
        HoursRule::Time begin = time();
        begin.minutes = begin.minutes == day_minutes ? 0 : begin.minutes;
        const bool has_end = take("-");
        HoursRule::Time end = begin;
        if (has_end && !take("late") && !at_end_of_rule()) {
            end = end_after(begin);
        } else {
            end.minutes += open_end_minutes;
            end.offset += end.sun.empty() ? 0 : open_end_minutes;
        }
        good = (take("+") || has_end) && good && begin.minutes < day_minutes;
        end.minutes += end.minutes <= begin.minutes ? day_minutes : 0;
        end.minutes = std::min(end.minutes, begin.minutes + day_minutes);
        return {begin, end};
    }

    std::vector<HoursRule::Span> spans() {
        std::vector<HoursRule::Span> found;
        while (good && at_time()) {
            found.push_back(span());
            if (RuleReader ahead = *this; ahead.take_any({",", "&", "and", "/"}) && ahead.at_time()) {
                *this = ahead;
            }
        }
        return found;
    }

    bool at_end_of_rule() { return peek() == '\0' || peek() == ';' || peek() == ','; }

    HoursRule rule(bool adds, bool stands_apart) {
        names_year = false;
        HoursRule rule{.adds = adds};
        // A comment may name a season whose dates are not given.
        take("\":");
        rule.dates = dates();
        rule.names_year = names_year;
        if (take("week")) {
            rule.dates = rule.dates.value_or(~std::bitset<year_days>()) & weeks();
        }
        take(":");
        rule.weekdays = weekdays();
        take(":");
        rule.spans = spans();
        if (RuleReader ahead = *this;
            !rule.weekdays && !rule.spans.empty() && ahead.weekdays() && ahead.at_end_of_rule()) {
            rule.weekdays = weekdays();
        }
        const bool closed = take_any({"off", "closed"});
        const bool unknown = take_any({"unknown", "by appointment", "on appointment"});
        const bool says_open = take("open");
        const bool has_comment = take("\"");
        if (closed) {
            rule.state = HoursRule::State::closed;
        } else if (rule.spans.empty() && (unknown || has_comment)) {
            rule.state = HoursRule::State::unsure;
        } else if (rule.spans.empty()) {
            // Days alone mean all day, but only as a rule of their own. Otherwise they are a stray part of another.
            good = good && (rule.dates || rule.weekdays || says_open) && stands_apart && at_end_of_rule();
            if (!rule.weekdays && !says_open && peek() != '\0') {
                rule.state = HoursRule::State::unsure;
            }
        }
        return rule;
    }
};

} // namespace

std::optional<std::vector<HoursRule>> read_hours_rules(std::string_view osm) {
    const std::string plain = simplify(osm);
    RuleReader reader{plain};
    std::vector<HoursRule> rules;
    bool stands_apart = true;
    for (bool adds = false; reader.peek() != '\0';) {
        if (reader.take(";")) {
            adds = false;
            stands_apart = true;
            continue;
        }
        const std::size_t before = reader.text.size();
        rules.push_back(reader.rule(adds, stands_apart));
        if (!reader.good || reader.text.size() == before) {
            return std::nullopt;
        }
        stands_apart = reader.take(",");
        adds = true;
    }
    return rules;
}

} // namespace populace::tools

// A tolerant parser for the weekly rules of `opening_hours`.
#include "import/osm/opening_hours.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <utility>
#include <vector>

namespace populace::tools {
namespace {

constexpr int day_minutes = 24 * 60;
/// How long a place with an open end, such as "18:00+", is assumed to stay open.
constexpr int open_end_minutes = 5 * 60;
constexpr std::array<std::string_view, 7> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                   "friday", "saturday", "sunday"};
constexpr std::array<std::string_view, 14> dates{"jan", "feb", "mar", "apr", "may", "jun",    "jul",
                                                 "aug", "sep", "oct", "nov", "dec", "easter", "week"};

using Ranges = std::vector<std::pair<int, int>>; ///< Minutes since midnight.
using Week = std::array<Ranges, weekdays.size()>;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

/// Returns the text in lower case, with plain hyphens, and without comments or the fallback after "||".
std::string simplify(std::string_view text) {
    std::string plain;
    bool in_comment = false;
    for (std::size_t at = 0; at < text.size() && text[at] != '|'; ++at) {
        if (text[at] == '"') {
            in_comment = !in_comment;
        } else if (!in_comment && text.substr(at).starts_with("\u2013")) {
            plain += '-';
            at += 2;
        } else if (!in_comment) {
            plain += static_cast<char>(std::tolower(static_cast<unsigned char>(text[at])));
        }
    }
    return plain;
}

/// Parses the rules between two semicolons. Any error clears `good`.
struct RuleReader {
    std::string_view text;
    bool good = true;

    char peek() {
        text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
        return text.empty() ? '\0' : text.front();
    }
    bool take(std::string_view token) {
        peek();
        const bool found = text.starts_with(token);
        text.remove_prefix(found ? token.size() : 0);
        return found;
    }

    std::optional<std::size_t> weekday() {
        peek();
        const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_letter));
        for (std::size_t i = 0; i < weekdays.size() && word.size() >= 2; ++i) {
            if (weekdays[i].starts_with(word)) {
                take(word);
                return i;
            }
        }
        return std::nullopt;
    }

    /// Returns nothing if the rule names no days, which means every day, or an empty list if it names only holidays.
    std::optional<std::vector<std::size_t>> days() {
        std::optional<std::vector<std::size_t>> named;
        for (bool more = true; more; more = take(",") || is_letter(peek())) {
            const bool holiday = take("ph") || take("sh");
            const std::optional<std::size_t> first = holiday ? std::nullopt : weekday();
            if (!holiday && !first) {
                break;
            }
            named = named.value_or(std::vector<std::size_t>{});
            if (first) {
                const std::optional<std::size_t> last = take("-") ? weekday() : first;
                good = good && last.has_value();
                for (std::size_t i = 0; i <= (last.value_or(0) + 7 - *first) % 7; ++i) {
                    named->push_back((*first + i) % 7);
                }
            }
        }
        take(":");
        return named;
    }

    int number() {
        int value = 0;
        good = good && is_digit(peek());
        for (int digits = 0; digits < 2 && !text.empty() && is_digit(text.front()); ++digits) {
            value = (value * 10) + (text.front() - '0');
            text.remove_prefix(1);
        }
        return value;
    }

    int time() {
        int hours = number();
        const int minutes = take(":") || take(".") || (!text.empty() && is_digit(text.front())) ? number() : 0;
        if (const bool morning = take("am"); morning || take("pm")) {
            hours = (hours % 12) + (morning ? 0 : 12);
        }
        good = good && minutes < 60 && hours <= 48;
        return (hours * 60) + minutes;
    }

    Ranges ranges() {
        Ranges found;
        while (good && is_digit(peek())) {
            const int begin = time();
            const bool has_end = take("-");
            const int end = has_end ? time() : begin + open_end_minutes;
            good = (take("+") || has_end) && good && begin < day_minutes;
            found.emplace_back(begin, end);
            if (peek() == ',' && text.find_first_not_of(", ") == text.find_first_of("0123456789")) {
                take(",");
            }
        }
        return found;
    }

    /// Applies the rules to the week. The first rule replaces the hours of its days, and rules after a comma add to
    /// them.
    void apply(Week& week) {
        for (bool adds = false; good && peek() != '\0'; adds = true) {
            const std::size_t before = text.size();
            const std::optional<std::vector<std::size_t>> named = days();
            Ranges hours = take("24/7") ? Ranges{} : ranges();
            const bool closed = take("off") || take("closed");
            take("open");
            good = good && text.size() < before && (!closed || hours.empty());
            if (hours.empty() && !closed) {
                hours.emplace_back(0, day_minutes);
            }
            for (const std::size_t each : named.value_or(std::vector<std::size_t>{0, 1, 2, 3, 4, 5, 6})) {
                week[each].resize(adds && !closed ? week[each].size() : 0);
                week[each].insert(week[each].end(), hours.begin(), hours.end());
            }
            take(",");
        }
    }
};

bool names_dates(std::string_view rule) {
    return std::ranges::any_of(dates,
                               [rule](std::string_view date) { return rule.find(date) != std::string_view::npos; });
}

std::string clock_of(int minutes) {
    minutes -= minutes > day_minutes ? day_minutes : 0;
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

std::string describe(const Week& week) {
    std::string text;
    for (std::size_t first = 0, last = 0; first < week.size(); first = ++last) {
        while (last + 1 < week.size() && week[last + 1] == week[first]) {
            ++last;
        }
        if (week[first].empty()) {
            continue;
        }
        text += fmt::format("{}{}", text.empty() ? "" : "; ", weekdays[first].substr(0, 3));
        text += last > first ? fmt::format("-{}", weekdays[last].substr(0, 3)) : "";
        const char* separator = " ";
        for (const auto& [begin, end] : week[first]) {
            text += fmt::format("{}{}-{}", std::exchange(separator, ", "), clock_of(begin),
                                clock_of(std::min(end, begin + day_minutes)));
        }
    }
    return text;
}

} // namespace

std::optional<std::string> translate_opening_hours(std::string_view osm) {
    constexpr std::size_t longest = 1500;
    const std::string plain = simplify(osm);
    Week week;
    bool says_closed = false;
    for (std::size_t at = 0; at < plain.size();) {
        const std::string_view rule = std::string_view(plain).substr(at, plain.find(';', at) - at);
        at += rule.size() + 1;
        RuleReader reader{rule};
        if (!names_dates(rule)) {
            says_closed = says_closed || RuleReader(reader).take("off") || RuleReader(reader).take("closed");
            reader.apply(week);
        }
        if (!reader.good) {
            return std::nullopt;
        }
    }
    std::string text = describe(week);
    if (text.empty() || text.size() > longest) {
        return says_closed && text.empty() ? std::optional<std::string>("never") : std::nullopt;
    }
    return text;
}

} // namespace populace::tools

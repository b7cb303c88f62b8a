// Applies the rules of `opening_hours` to each day of a year, and describes the week that is most usual.
#include "import/osm/opening_hours.hpp"

#include "import/osm/hours_rules.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <utility>

namespace populace::tools {
namespace {

using Spans = std::vector<HoursRule::Span>;
using Week = std::array<Spans, weekday_names.size()>;

/// Dates that cover fewer days than this are exceptions, such as Christmas, and not a season.
constexpr std::size_t shortest_season = 28;

bool opens(const HoursRule& rule) {
    return rule.state == HoursRule::State::open && (!rule.weekdays || rule.weekdays->any());
}

Spans without(const Spans& spans, const HoursRule::Span& gap) {
    Spans left;
    for (const HoursRule::Span& span : spans) {
        if (gap.end.minutes <= span.begin.minutes || gap.begin.minutes >= span.end.minutes) {
            left.push_back(span);
            continue;
        }
        if (span.begin.minutes < gap.begin.minutes) {
            left.push_back({span.begin, gap.begin});
        }
        if (gap.end.minutes < span.end.minutes) {
            left.push_back({gap.end, span.end});
        }
    }
    return left;
}

void apply_rule(const HoursRule& rule, Spans& day) {
    const Spans spans = rule.spans.empty() ? Spans{{{0}, {day_minutes}}} : rule.spans;
    if (rule.state == HoursRule::State::closed) {
        for (const HoursRule::Span& gap : spans) {
            day = rule.spans.empty() ? Spans{} : without(day, gap);
        }
        return;
    }
    // A comment that names no days is a remark on the other rules.
    if (!rule.adds && (rule.state == HoursRule::State::open || rule.weekdays || rule.dates)) {
        day.clear();
    }
    if (rule.state == HoursRule::State::open) {
        day.insert(day.end(), spans.begin(), spans.end());
    }
}

/// Returns the week that the rules in force on a day of the year would give.
Week week_at(const std::vector<HoursRule>& rules, std::size_t date) {
    Week week;
    for (const HoursRule& rule : rules) {
        for (std::size_t day = 0; day < week.size(); ++day) {
            if ((!rule.dates || rule.dates->test(date)) && (!rule.weekdays || rule.weekdays->test(day))) {
                apply_rule(rule, week.at(day));
            }
        }
    }
    return week;
}

std::string text_of(HoursRule::Time time, bool is_end) {
    if (!time.sun.empty()) {
        return time.offset == 0 ? std::string(time.sun) : fmt::format("{}{:+}min", time.sun, time.offset);
    }
    const int minutes = is_end && time.minutes == day_minutes ? day_minutes : time.minutes % day_minutes;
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
        text += fmt::format("{}{}", text.empty() ? "" : "; ", weekday_names[first].substr(0, 3));
        text += last > first ? fmt::format("-{}", weekday_names[last].substr(0, 3)) : "";
        const char* separator = " ";
        for (const auto& [begin, end] : week[first]) {
            text += fmt::format("{}{}{}{}", std::exchange(separator, ", "), text_of(begin, false),
                                begin.offset != 0 || end.offset != 0 ? " to " : "-", text_of(end, true));
        }
    }
    return text;
}

/// Returns the days of the year to choose a week from. A value that starts with a season, as "Jun-Aug: Mo-Fr
/// 09:00-18:00; Sa 10:00-14:00" does, is judged within its seasons, or else the Saturday alone would be the usual week.
std::bitset<year_days> days_to_judge(const std::vector<HoursRule>& rules) {
    std::bitset<year_days> days;
    const auto first = std::ranges::find_if(rules, opens);
    if (first == rules.end() || !first->dates) {
        return days.set();
    }
    for (const HoursRule& rule : rules) {
        if (opens(rule) && rule.dates) {
            days |= *rule.dates;
        }
    }
    return days;
}

/// Returns the open week that holds for most days of the year, or empty text if the place never opens.
std::string usual_week(const std::vector<HoursRule>& rules) {
    if (std::ranges::none_of(rules, [](const HoursRule& rule) { return rule.dates.has_value(); })) {
        return describe(week_at(rules, 0));
    }
    const std::bitset<year_days> judged = days_to_judge(rules);
    std::map<std::string, std::size_t> days;
    for (std::size_t date = 0; date < year_days; ++date) {
        if (judged.test(date)) {
            ++days[describe(week_at(rules, date))];
        }
    }
    days.erase("");
    const auto longest = std::ranges::max_element(days, {}, [](const auto& week) { return week.second; });
    return longest == days.end() ? "" : longest->first;
}

} // namespace

std::optional<std::string> translate_opening_hours(std::string_view osm) {
    constexpr std::size_t longest = 1500;
    std::optional<std::vector<HoursRule>> rules = read_hours_rules(osm);
    if (!rules) {
        return std::nullopt;
    }
    std::erase_if(*rules, [](const HoursRule& rule) { return rule.dates && rule.dates->count() < shortest_season; });
    if (std::ranges::any_of(*rules, [](const HoursRule& rule) { return opens(rule) && !rule.names_year; })) {
        std::erase_if(*rules, [](const HoursRule& rule) { return rule.names_year; });
    }
    const std::string text = usual_week(*rules);
    if (!text.empty()) {
        return text.size() <= longest ? std::optional(text) : std::nullopt;
    }
    // "Su off" alone says nothing of the other days.
    std::bitset<weekday_names.size()> closed;
    for (const HoursRule& rule : *rules) {
        if (rule.state == HoursRule::State::closed && rule.spans.empty() && !rule.dates) {
            closed |= rule.weekdays.value_or(~decltype(closed)());
        }
    }
    return closed.all() ? std::optional<std::string>("never") : std::nullopt;
}

} // namespace populace::tools

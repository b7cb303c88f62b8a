// Recognises the ways in which surveys write times, ranges, shares and headings.
#include "report/survey_cells.hpp"

#include "common/simulation.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace populace::tools::report {
namespace {

bool has_am_or_pm(std::string_view text) {
    const std::string letters = letters_of(text);
    return letters.ends_with("am") || letters.ends_with("pm");
}

std::optional<double> clock_in(std::string text) {
    double time = -1;
    if (const std::optional<Number> number = cell_number(text)) {
        // A fraction is refused, since "7.30" could be half past seven or 7.3 hours.
        time = number->value == std::floor(number->value) ? number->value * hour : -1;
    } else {
        if (has_am_or_pm(text)) {
            std::erase(text, '.');
        }
        const Result<double> parsed = parse_time(text.c_str());
        if (!parsed) {
            return std::nullopt;
        }
        time = *parsed;
    }
    return time >= 0 && time <= day ? std::optional(std::fmod(time, day)) : std::nullopt;
}

std::optional<TimeSpan> range_between(const std::string& from, const std::string& to) {
    const std::optional<double> start = clock_in(from);
    const std::optional<double> last = clock_in(to);
    if (!start || !last) {
        return std::nullopt;
    }
    // A range such as 06:00-06:59 includes its last minute.
    const bool inclusive = std::fmod(*start, 300) == 0 && std::fmod(*last, 300) >= 240;
    const double end = inclusive ? std::ceil(*last / 300) * 300 : *last;
    // In "11-1 pm" only one end says am or pm, so take the shortest range that fits.
    const double cycle = has_am_or_pm(from) == has_am_or_pm(to) ? day : day / 2;
    const double length = cycle - std::fmod(*start - end + day, cycle);
    return TimeSpan{has_am_or_pm(to) ? std::fmod(end - length + day, day) : *start, length};
}

} // namespace

std::optional<TimeSpan> time_in(const std::string& text) {
    for (const std::string_view joint : {"-", "\u2014", " to ", " To ", " TO "}) {
        if (const std::size_t at = text.find(joint); at != std::string::npos) {
            const std::vector<std::string> ends =
                pieces_of(text.substr(0, at) + '\n' + text.substr(at + joint.size()), "\n");
            return ends.size() == 2 ? range_between(ends[0], ends[1]) : std::nullopt;
        }
    }
    const std::optional<double> time = clock_in(text);
    return time ? std::optional(TimeSpan{*time}) : std::nullopt;
}

bool is_plainly_a_time(const Cell& cell) { return !cell_number(cell.text) && time_in(cell.text); }

std::optional<Number> share_in(std::string_view text) {
    return cell_number(text.substr(0, text.find_last_not_of("% ") + 1));
}

bool is_blank(std::string_view text) { return text.empty() || text == "-" || text == "\u2014"; }

Heading heading_in(std::string_view text) {
    const std::string letters = letters_of(text);
    const auto is_any = [&letters](std::initializer_list<std::string_view> words) {
        return std::ranges::count(words, letters) > 0;
    };
    if (is_any({"time", "times", "timeofday", "hour", "hours", "hourofday", "start", "starttime", "from"})) {
        return Heading::time;
    }
    if (is_any({"end", "endtime", "to", "until"})) {
        return Heading::end_time;
    }
    if (is_any({"total", "totals", "grandtotal", "sum", "all", "allactivities", "totalallactivities", "allday",
                "wholeday", "average", "dailyaverage", "mean"})) {
        return Heading::total;
    }
    if (letters.starts_with("ofwhich") ||
        is_any({"note", "notes", "comment", "comments", "remark", "remarks", "description", "source", "id", "n",
                "samplesize", "respondents", "year"})) {
        return Heading::aside;
    }
    return letters.empty() ? Heading::none : Heading::category;
}

std::size_t first_filled(const Row& row) {
    return static_cast<std::size_t>(
        std::ranges::find_if(row.cells, [](const Cell& cell) { return !cell.text.empty(); }) - row.cells.begin());
}

bool has_figures(const Row& row) {
    return std::ranges::any_of(std::span(row.cells).subspan(first_filled(row) + 1),
                               [](const Cell& cell) { return share_in(cell.text).has_value(); });
}

} // namespace populace::tools::report

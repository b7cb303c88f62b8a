// Parses the rules of OpenStreetMap's `opening_hours`.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

namespace populace::tools {

constexpr int day_minutes = 24 * 60;
constexpr std::size_t year_days = 366;
constexpr std::array<std::string_view, 7> weekday_names{"monday", "tuesday",  "wednesday", "thursday",
                                                        "friday", "saturday", "sunday"};

/// One rule, such as "Apr-Oct Mo-Fr 09:00-18:00".
struct HoursRule {
    struct Time {
        int minutes = 0;        ///< Since midnight. For a time that follows the sun, on a day of twelve hours' light.
        std::string_view sun{}; ///< "sunrise", "sunset", "dawn" or "dusk", or empty for a time on the clock.
        int offset = 0;         ///< Minutes after `sun`.
        bool operator==(const Time&) const = default;
    };
    struct Span {
        Time begin;
        Time end; ///< Its `minutes` run on past midnight.
        bool operator==(const Span&) const = default;
    };
    /// A rule is unsure if it gives no times but says "unknown" or has a comment, such as "by appointment".
    enum class State : std::uint8_t { open, closed, unsure };

    bool adds = false; ///< Whether it follows a comma, and so adds to the earlier rules instead of replacing them.
    bool names_year = false;
    std::optional<std::bitset<year_days>> dates{};
    /// Holidays and days such as "Sa[1]" are not in an ordinary week, so a rule for those alone has no bit set.
    std::optional<std::bitset<weekday_names.size()>> weekdays{};
    std::vector<Span> spans{};
    State state = State::open;
};

/// Returns the rules before any fallback (`||`), or nothing if one of them is not understood.
std::optional<std::vector<HoursRule>> read_hours_rules(std::string_view osm);

} // namespace populace::tools

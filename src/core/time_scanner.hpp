// Reads the words of the grammar of times: numbers, clock times, weekdays and seasons. The parsers of
// core/time_text.hpp put them together. Bad text throws a `TextError` that shows an example of good text.

#pragma once

#include "core/limits.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "core/time_text.hpp"

#include <array>
#include <utility>

namespace populace::inline core {

/// Reads text from left to right, ignoring letter case and skipping whitespace.
class TimeScanner {
public:
    /// `what` and `example` go into error messages: "... is not `what`; write it like `example`".
    TimeScanner(std::string_view text, const char* what, const char* example)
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
Seconds scan_time(TimeScanner& in);
/// Returns true if a weekday comes next, without consuming it.
bool at_weekday(TimeScanner& in, const Calendar& calendar);
/// Reads a weekday and returns its index.
std::size_t scan_weekday(TimeScanner& in, const Calendar& calendar);
/// Reads the name of a season, if one comes next. A word that could also be a weekday is the season only if the number
/// of a day follows it.
const Calendar::Season* scan_season(TimeScanner& in, const Calendar& calendar);
/// Reads the number of a day of the season, and returns how many days of the year come before that day.
std::size_t scan_day_of(TimeScanner& in, const Calendar::Season& season);
/// Reads the number after the word "day", and returns how many days come before that one: "day 1" gives 0.
std::size_t scan_date(TimeScanner& in);

} // namespace populace::inline core

// Typed, checked access to the parsed world files. The loader and every feature read their keys through these classes.

#pragma once

#include "core/maths.hpp"
#include "core/text.hpp"
#include "core/time_text.hpp"
#include "expr/compiler.hpp"
#include "toml/value.hpp"

#include <array>

namespace populace::toml {

/// The range of numbers that a key allows, with both ends included.
struct Span {
    double low;
    double high;
};

/// One value of a world file, which may be absent. Each reader returns its fallback if the value is absent. If the
/// value is wrong, the reader reports an error and then returns the fallback, so that a load goes on and finds every
/// error.
class Field {
public:
    Field(const Value* value, Report& report) : value_(value), report_(&report) {}

    /// True if the value is present.
    explicit operator bool() const { return value_ != nullptr; }
    bool is(Value::Type type) const { return value_ != nullptr && value_->type == type; }
    /// True if the value comes from the built-in defaults and not from a world file.
    bool built_in() const { return value_ != nullptr && value_->built_in; }
    const Value* raw() const { return value_; }
    /// The value must be present.
    const std::string& key() const { return value_->key; }
    Where where() const { return value_ != nullptr ? value_->where : Where{}; }
    Where key_where() const { return value_ != nullptr ? value_->key_where : Where{}; }
    /// Returns this field if it is present, and otherwise `other`.
    Field otherwise(const Field& other) const { return value_ != nullptr ? *this : other; }

    /// These report an error at the position of the value, or at that of its key.
    void fail(std::string message) const { report_->error(where(), std::move(message)); }
    void fail_at_key(std::string message) const { report_->error(key_where(), std::move(message)); }

    /// Returns `result` unchanged. If the report keeps the values that are read, as it does for a test of the JSON
    /// schema's defaults, this also adds `result` to that list.
    template <class Result> Result noted(Result result) const {
        if (report_->values_read() != nullptr) {
            report_->values_read()->push_back(cat(result));
        }
        return result;
    }

    double number(double fallback, Span range) const;
    std::int64_t whole(std::int64_t fallback, Span range) const;
    bool flag(bool fallback) const;
    std::string text(std::string_view fallback = {}) const;
    /// Returns the position of the text among `names`, or nothing if it is absent or unknown. Letter case need not
    /// match. `what` goes into the error: "kind of place" gives `no kind of place "tavren"`.
    std::optional<std::size_t> choice(std::span<const std::string> names, std::string_view what) const;
    /// Like `choice`, but looks up the key, such as `food` in `effects = { food = 1 }`. An unknown key that comes from
    /// the built-in defaults is not an error.
    std::optional<std::size_t> key_choice(std::span<const std::string> names, std::string_view what) const;

    /// Reads a duration such as "20min", in game seconds. Play time is an error, and so is anything under `least`, so
    /// only a negative `least` allows a negative duration.
    Seconds seconds(Seconds fallback, Seconds least = 0) const;
    /// Reads a duration in game time or, as in "3s play", in play time. The fallback is zero.
    Duration duration() const;
    /// Reads a time such as "18:30", in seconds after midnight.
    Seconds time_of_day(Seconds fallback) const;
    /// Reads a time that may have a day, such as "day 2 18:30".
    GameTime moment(GameTime fallback, const Calendar& calendar) const;
    /// Reads a date such as "autumn 3", as the number of days of the year before it.
    std::optional<std::size_t> day_of_year(const Calendar& calendar) const;
    /// Reads hours such as "mon-fri 09:00-17:00", or a list of them, which are joined. Returns nothing if the value is
    /// absent. With `parse_times` as `parse`, it reads single times instead of ranges.
    std::optional<Schedule> schedule(const Calendar& calendar,
                                     Schedule (*parse)(std::string_view, const Calendar&) = parse_schedule) const;
    /// Reads a number, a boolean or the text of an expression. `usage` gives the type of the result and what the
    /// expression may read. Only a constant is checked against `range`.
    Expression expression(double fallback, const Vocabulary& vocabulary, const Usage& usage, Span range) const;

    /// Reads a list of `fewest` to `most` numbers. The result is empty if the value is absent or is not a list of such
    /// a length, and the error then shows `example`.
    std::vector<double> numbers(std::size_t fewest, std::size_t most, Span range, std::string_view example) const;
    /// Reads `[low, high]`, or one number that stands for both.
    std::array<double, 2> interval(std::array<double, 2> fallback, Span range) const;
    /// Reads `[x, y]` or `[x, y, z]`, in metres. `z` is the height to use if the value gives none.
    Point point(float z = 0) const;

    /// Returns the items of a list, and reports any beyond `most`. A value that is not a list counts as a list of one.
    std::vector<Field> list(std::size_t most) const;
    /// Returns the entries of a table whose keys are names of the author's choosing, such as `[places]`, sorted by key.
    /// It reports a name that is not allowed, and any entries beyond `most`.
    std::vector<Field> entries(std::size_t most) const;

private:
    friend class Fields;

    /// Returns true if the value is present and has that type. A value of another type is reported by `wrong`.
    bool expect(Value::Type type, std::string_view wanted) const;
    /// Reports that the key must be `wanted`, such as "a number", and says what it is instead.
    void wrong(std::string_view wanted) const;
    /// If the value is present, runs `parse` on its text, and turns any TextError into a reported error.
    void parse_text(std::string_view wanted, const std::function<void(std::string_view)>& parse) const;

    const Value* value_;
    Report* report_;
};

/// A table with a fixed set of keys. Asking for a key declares it as valid, so no separate list of keys is needed.
class Fields {
public:
    explicit Fields(const Field& table);

    Field operator[](std::string_view key);
    /// Like `operator[]`, but reports an absent key, with `example` as the value to add.
    Field required(std::string_view key, std::string_view example);
    /// Reports a key that belongs elsewhere, if the table has it. In the error, `mend` follows the key's name.
    void refuse(std::string_view key, std::string_view mend);
    /// Reports each key of the table that nobody has asked for. Call it after the last read.
    void finish() const;

private:
    Field table_;
    std::vector<std::string> known_; ///< The keys that have been asked for.
};

} // namespace populace::toml

#pragma once

#include "core/maths.hpp"
#include "core/text.hpp"
#include "core/time_text.hpp"
#include "expr/compiler.hpp"
#include "toml/value.hpp"

#include <array>

namespace populace::toml {

struct Span {
    double low;
    double high;
};

/// A value that may be absent. Each reader reports a wrong value and then gives the fallback, so that a load
/// goes on and finds every error.
class Field {
public:
    Field(const Value* value, Report& report) : value_(value), report_(&report) {}

    explicit operator bool() const { return value_ != nullptr; }
    bool is(Value::Type type) const { return value_ != nullptr && value_->type == type; }
    bool built_in() const { return value_ != nullptr && value_->built_in; }
    const Value* raw() const { return value_; }
    const std::string& key() const { return value_->key; }
    Where where() const { return value_ != nullptr ? value_->where : Where{}; }
    Where key_where() const { return value_ != nullptr ? value_->key_where : Where{}; }
    /// This, or `other` if this is absent.
    Field otherwise(const Field& other) const { return value_ != nullptr ? *this : other; }

    void fail(std::string message) const { report_->error(where(), std::move(message)); }
    void fail_at_key(std::string message) const { report_->error(key_where(), std::move(message)); }

    /// Returns the value, having added it to the report's `values_read` if that is set.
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
    /// The position of the text among `names`. `what` completes "no ... "tavren"".
    std::optional<std::size_t> choice(std::span<const std::string> names, std::string_view what) const;
    /// Likewise for the key.
    std::optional<std::size_t> key_choice(std::span<const std::string> names, std::string_view what) const;

    /// Game time, of at least `least`. Only a negative `least` allows a negative duration.
    Seconds seconds(Seconds fallback, Seconds least = 0) const;
    Duration duration() const;
    Seconds time_of_day(Seconds fallback) const;
    GameTime moment(GameTime fallback) const;
    /// Text or a list of texts.
    std::optional<Schedule> schedule(const Calendar& calendar,
                                     Schedule (*parse)(std::string_view, const Calendar&) = parse_schedule) const;
    /// A number, a boolean or the text of an expression.
    Expression expression(double fallback, const Vocabulary& vocabulary, const Usage& usage, Span range) const;

    /// A list of `fewest` to `most` numbers; empty if it is absent or wrong.
    std::vector<double> numbers(std::size_t fewest, std::size_t most, Span range, std::string_view example) const;
    /// `[low, high]`, or one number for both.
    std::array<double, 2> interval(std::array<double, 2> fallback, Span range) const;
    /// `z` is for one that gives none.
    Point point(float z = 0) const;

    /// The items of a list. Any other value is a list of one.
    std::vector<Field> list(std::size_t most) const;
    /// The entries of a table, by key.
    std::vector<Field> entries(std::size_t most) const;

private:
    friend class Fields;

    bool expect(Value::Type type, std::string_view wanted) const;
    void wrong(std::string_view wanted) const;
    /// Runs `parse` on the text and reports its TextError.
    void parse_text(std::string_view wanted, const std::function<void(std::string_view)>& parse) const;

    const Value* value_;
    Report* report_;
};

/// A table with fixed keys. Asking for a key declares it, and `finish` reports those that nobody asked for.
class Fields {
public:
    explicit Fields(const Field& table);

    Field operator[](std::string_view key);
    /// Reports its absence, with an example of the line to add.
    Field required(std::string_view key, std::string_view example);
    /// For a key that belongs elsewhere. If it is there, `mend` follows its name in the error.
    void refuse(std::string_view key, std::string_view mend);
    void finish() const;

private:
    Field table_;
    std::vector<std::string> known_;
};

} // namespace populace::toml

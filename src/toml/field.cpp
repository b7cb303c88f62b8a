// Implements `Field` and `Fields`, through which the loader and every feature read typed values from the world files. A
// `Field` is one value that may be absent, and `Fields` is a table with a fixed set of keys. A reader never throws on
// bad input. It adds an error to the `Report`, with the file, the line and a mend, and returns a fallback, so that one
// load finds every error. Results pass through `noted`, which records them for a test of the JSON schema's defaults.

#include "toml/field.hpp"

#include "core/limits.hpp"

namespace populace::toml {

void Field::wrong(std::string_view wanted) const {
    fail(cat(in_quotes(key()), " must be ", wanted, ", not ", value_->describe()));
}

bool Field::expect(Value::Type type, std::string_view wanted) const {
    if (value_ != nullptr && !is(type)) {
        const bool quoted = is(Value::Type::text) && (type == Value::Type::number || type == Value::Type::boolean);
        wrong(cat(wanted, quoted ? " without quotes" : ""));
    }
    return is(type);
}

void Field::parse_text(std::string_view wanted, const std::function<void(std::string_view)>& parse) const {
    try {
        if (value_ != nullptr && expect(Value::Type::text, wanted)) {
            parse(value_->text);
        }
    } catch (const TextError& error) {
        fail(error.message);
    }
}

double Field::number(double fallback, Span range) const {
    if (value_ == nullptr || !expect(Value::Type::number, "a number")) {
        return noted(fallback);
    }
    if (std::isnan(value_->number) || value_->number < range.low || value_->number > range.high) {
        fail(cat(in_quotes(key()), " is ", value_->number, "; use a number from ", range.low, " to ", range.high));
        return fallback;
    }
    return noted(value_->number);
}

std::int64_t Field::whole(std::int64_t fallback, Span range) const {
    if (value_ == nullptr) {
        return noted(fallback);
    }
    const double value = number(static_cast<double>(fallback), range);
    if (value != std::floor(value)) {
        wrong("a whole number");
        return fallback;
    }
    return static_cast<std::int64_t>(value);
}

bool Field::flag(bool fallback) const {
    return noted(value_ != nullptr && expect(Value::Type::boolean, "true or false") ? value_->number != 0 : fallback);
}

std::string Field::text(std::string_view fallback) const {
    if (value_ == nullptr || !expect(Value::Type::text, "text in quotes")) {
        return noted(std::string(fallback));
    }
    if (value_->text.find('\0') != std::string::npos) {
        fail(cat(in_quotes(key()), " holds a zero character; remove it"));
    }
    return noted(value_->text);
}

std::optional<std::size_t> Field::choice(std::span<const std::string> names, std::string_view what) const {
    if (value_ == nullptr || !expect(Value::Type::text, "a name in quotes")) {
        return std::nullopt;
    }
    const auto position = find_name(value_->text, names);
    if (!position && !report_->full()) {
        fail(cat("no ", what, " ", in_quotes(value_->text), suggest(value_->text, names)));
    }
    return position;
}

std::optional<std::size_t> Field::key_choice(std::span<const std::string> names, std::string_view what) const {
    const auto position = find_name(key(), names);
    if (!position && !built_in() && !report_->full()) {
        fail_at_key(cat("no ", what, " ", in_quotes(key()), suggest(key(), names)));
    }
    return position;
}

Duration Field::duration() const {
    Duration result;
    parse_text(R"(a duration in quotes, like "20min")", [&](std::string_view text) {
        result = parse_duration(text);
        if (result.seconds < 0) {
            result = {};
            throw TextError{cat(in_quotes(key()), " cannot be negative; remove the minus sign from ", in_quotes(text))};
        }
    });
    noted(result.seconds);
    return result;
}

Seconds Field::seconds(Seconds fallback, Seconds least) const {
    Seconds result = fallback;
    parse_text(R"(a duration in quotes, like "20min")", [&](std::string_view text) {
        const Duration parsed = parse_duration(text);
        if (parsed.play) {
            throw TextError{cat(in_quotes(key()), " runs on game time; remove the word play")};
        }
        if (parsed.seconds < static_cast<double>(least)) {
            throw TextError{
                parsed.seconds < 0 && least >= 0
                    ? cat(in_quotes(key()), " cannot be negative; remove the minus sign from ", in_quotes(text))
                    : cat(in_quotes(key()), " is too short; use at least \"", least, "s\"")};
        }
        result = static_cast<Seconds>(std::floor(parsed.seconds + 0.5));
    });
    return noted(result);
}

Seconds Field::time_of_day(Seconds fallback) const {
    parse_text(R"(a time in quotes, like "18:30")",
               [&](std::string_view text) { fallback = parse_time_of_day(text) % day; });
    return noted(fallback);
}

std::optional<std::size_t> Field::day_of_year(const Calendar& calendar) const {
    std::optional<std::size_t> date;
    parse_text(R"(a date in quotes, like "autumn 3")",
               [&](std::string_view text) { date = parse_day_of_year(text, calendar); });
    return date;
}

GameTime Field::moment(GameTime fallback, const Calendar& calendar) const {
    parse_text(R"(a time in quotes, like "18:30" or "day 2 18:30")",
               [&](std::string_view text) { fallback = parse_moment(text, calendar); });
    noted(fallback.count);
    return fallback;
}

std::optional<Schedule> Field::schedule(const Calendar& calendar,
                                        Schedule (*parse)(std::string_view, const Calendar&)) const {
    if (value_ == nullptr) {
        return std::nullopt;
    }
    const char* wanted = R"(hours in quotes, like "09:00-17:00")";
    if (parse != parse_schedule) {
        wanted = parse == parse_days ? R"(days in quotes, like "mon-fri")" : R"(a time in quotes, like "18:30")";
    }
    // Start with a week that is never open, and add the hours of each item.
    Schedule all(static_cast<Seconds>(calendar.weekdays.size()) * day, {});
    for (const Field& item : list(limits::options)) {
        item.parse_text(wanted, [&](std::string_view text) { all = all.either(parse(text, calendar)); });
    }
    return all;
}

Expression Field::expression(double fallback, const Vocabulary& vocabulary, const Usage& usage, Span range) const {
    Expression result(fallback);
    if (is(Value::Type::boolean) && usage.type == Type::condition) {
        result = Expression(value_->number);
        result.text = value_->describe();
    } else if (is(Value::Type::number) && usage.type == Type::number) {
        return Expression(number(fallback, range));
    } else {
        const char* wanted = usage.type == Type::condition ? "true, false or a condition in quotes"
                                                           : "a number or an expression in quotes";
        parse_text(usage.type == Type::duration ? R"(a duration in quotes, like "20min")" : wanted,
                   [&](std::string_view text) {
                       Expression compiled = compile(text, vocabulary, usage);
                       if (compiled.constant() && (compiled.fixed < range.low || compiled.fixed > range.high)) {
                           throw TextError{cat(in_quotes(text), " comes to ", compiled.fixed, "; keep it from ",
                                               range.low, " to ", range.high)};
                       }
                       result = std::move(compiled);
                   });
    }
    noted(result.fixed);
    return result;
}

std::vector<double> Field::numbers(std::size_t fewest, std::size_t most, Span range, std::string_view example) const {
    std::vector<double> result;
    if (is(Value::Type::list) && value_->items.size() >= fewest && value_->items.size() <= most) {
        for (const Value& item : value_->items) {
            result.push_back(Field(&item, *report_).number(std::clamp(0.0, range.low, range.high), range));
        }
    } else if (value_ != nullptr) {
        wrong(cat("a list like ", example));
    }
    return result;
}

std::array<double, 2> Field::interval(std::array<double, 2> fallback, Span range) const {
    if (!is(Value::Type::list)) {
        return {number(fallback[0], range), number(fallback[1], range)};
    }
    const std::vector<double> ends = numbers(2, 2, range, "[least, most]");
    if (!ends.empty() && ends[0] > ends[1]) {
        fail(cat(in_quotes(key()), " is [least, most]; swap ", ends[0], " and ", ends[1]));
        return fallback;
    }
    return ends.empty() ? fallback : std::array{ends[0], ends[1]};
}

Point Field::point(float z) const {
    std::vector<double> parts = numbers(2, 3, {-limits::coordinate, limits::coordinate}, "[x, y] or [x, y, z]");
    parts.resize(3, z);
    return {static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2])};
}

std::vector<Field> Field::list(std::size_t most) const {
    if (value_ == nullptr) {
        return {};
    }
    if (!is(Value::Type::list)) {
        return {*this};
    }
    std::vector<Field> items;
    for (const Value& item : value_->items) {
        if (items.size() == most) {
            report_->error(item.where, cat(in_quotes(key()), " holds at most ", most, " items; remove some"));
            break;
        }
        items.emplace_back(&item, *report_);
    }
    return items;
}

std::vector<Field> Field::entries(std::size_t most) const {
    std::vector<Field> items;
    if (value_ == nullptr || !expect(Value::Type::table, "a table of names and values")) {
        return items;
    }
    for (const Value& item : value_->items) {
        if (items.size() == most) {
            report_->error(item.key_where, cat(in_quotes(key()), " holds at most ", most, " entries; remove some"));
            break;
        }
        // `#` is kept for generated names, such as "guards#3".
        const auto unfit = [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == '#'; };
        if (item.key.empty() || item.key.size() > limits::name_bytes || std::ranges::any_of(item.key, unfit)) {
            report_->error(item.key_where,
                           cat("a name has 1 to ", limits::name_bytes,
                               " bytes, without # or control characters; rename ", in_quotes(item.key)));
        }
        items.emplace_back(&item, *report_);
    }
    return items;
}

Fields::Fields(const Field& table) : table_(table) { table.expect(Value::Type::table, "a table of keys and values"); }

Field Fields::operator[](std::string_view key) {
    known_.emplace_back(key);
    if (table_ && table_.value_->asked != nullptr) {
        table_.value_->asked->emplace_back(key);
    }
    return {table_ ? table_.value_->find(key) : nullptr, *table_.report_};
}

Field Fields::required(std::string_view key, std::string_view example) {
    const Field field = (*this)[key];
    if (!field && table_.is(Value::Type::table)) {
        table_.fail_at_key(cat(in_quotes(table_.key()), " needs ", in_quotes(key), "; add ", key, " = ", example));
    }
    return field;
}

void Fields::refuse(std::string_view key, std::string_view mend) {
    known_.emplace_back(key);
    if (const Value* misplaced = table_ ? table_.value_->find(key) : nullptr) {
        table_.report_->error(misplaced->key_where, cat(in_quotes(key), mend));
    }
}

void Fields::finish() const {
    if (!table_.is(Value::Type::table)) {
        return;
    }
    for (const Value& item : table_.value_->items) {
        if (!position_of(item.key, known_) && !table_.report_->full()) {
            table_.report_->error(item.key_where, cat("unknown key ", in_quotes(item.key), suggest(item.key, known_)));
        }
    }
}

} // namespace populace::toml

// A TOML value, with the bytes of the file that it came from, and how to write one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace populace::editor {

/// The keys that lead to a value, such as {"places", "inn", "position"}. An item of a list has its index as its key.
struct Path : std::vector<std::string> {
    using vector::vector;
};

Path operator/(Path path, std::string key);
Path operator/(Path path, const Path& rest);
/// Returns the first `count` keys of the path.
Path first_of(const Path& path, std::size_t count);
bool starts_with(const Path& path, const Path& start);

struct Value {
    enum class Type : std::uint8_t { table, list, text, number, boolean };
    /// How a file spells the value.
    enum class Form : std::uint8_t {
        literal, ///< It is all between `begin` and `end`, as `3`, `[1, 2]` and `{ a = 1 }` are.
        header,  ///< It is a table under a header of its own, whose bracket is at `begin`.
        dotted,  ///< It is a table that a dotted key implies, as `inn` is in `inn.slots = 6`.
        implied, ///< It is a table or list that headers imply, as `places` is in `[places.inn]`.
    };

    static Value of(std::string text);
    static Value of(double number);
    static Value flag(bool on);
    static Value list(std::vector<Value> items);
    static Value numbers(const std::vector<double>& numbers);
    static Value table(std::vector<std::pair<std::string, Value>> members = {});

    bool is_table() const { return type == Type::table; }
    bool is_list() const { return type == Type::list; }
    const Value* find(std::string_view name) const;
    const Value* find(const Path& path) const;
    /// Adds a member to a table, or replaces the one with that name.
    void put(const std::string& name, Value member);
    /// Returns the items of a list. Any other value stands for a list of one, as it does for the loader.
    std::span<const Value> each() const { return is_list() ? std::span<const Value>(items) : std::span(this, 1); }
    /// Returns the number at an index of a list, or 0 if there is none.
    double number_at(std::size_t index) const { return index < items.size() ? items[index].number : 0; }

    Type type = Type::table;
    std::string key;
    std::string text;
    double number = 0;        ///< A boolean is 0 or 1.
    std::vector<Value> items; ///< They are in the order of the file.
    Form form = Form::literal;
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Returns whether two values mean the same, however they are spelt.
bool is_same(const Value& a, const Value& b);

/// Parses a file with toml++. Throws Failure, with `name` in the message, for a syntax error.
Value parse(const std::string& name, std::string_view bytes);

/// Returns the value as TOML on one line.
std::string spell(const Value& value);
/// Returns the key, in quotes if it needs them.
std::string spell_key(const std::string& key);
/// Returns the keys joined by dots.
std::string spell_path(std::span<const std::string> keys);

/// Returns the text with its ASCII letters in lower case, as the loader compares names.
std::string in_lower_case(std::string text);
/// Splits a text at a separator, and drops the spaces round each part and the parts that are empty.
std::vector<std::string> split(std::string_view text, char separator);

} // namespace populace::editor

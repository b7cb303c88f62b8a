#pragma once

#include "core/report.hpp"

#include <functional>
#include <optional>
#include <string_view>

namespace populace::toml {

/// One value of a world file, with where it stands. Only toml_reader.cpp knows the file's syntax.
struct Value {
    enum class Type : std::uint8_t { table, list, text, number, boolean };

    Type type = Type::table;
    bool built_in = false; ///< It comes from the defaults, not from the world.
    bool appended = false; ///< A pack added it to a key that was not written, so it adds to what that key would be.
    Where where;
    Where key_where;
    double number = 0; ///< A boolean is 1 or 0.
    std::string key;   ///< In a list, that of the list.
    std::string text;
    std::vector<Value> items; ///< A table's are sorted by key.
    /// If it is set, readers note here each key that they ask this table for. The schema is held to those.
    std::vector<std::string>* asked = nullptr;

    const Value* find(std::string_view name) const;
    Value* find(std::string_view name);
    /// Adds an entry to a table that lacks its key.
    Value& insert(Value entry);
    /// Removes an entry of a table and gives it, if it is there.
    std::optional<Value> take(std::string_view name);
    /// Makes any other value a list of one.
    void make_list();
    /// Adds or replaces an entry of a table, as a copy of another value.
    void put(std::string_view name, Value entry);
    bool is_table() const { return type == Type::table; }
    std::vector<std::string> keys() const;
    /// For messages: `the text "abc"`, `a list`.
    std::string describe() const;
};

/// Depends on keys and values alone: not on layout, comments or how the world is split into files.
std::uint64_t fingerprint(const Value& value);

/// Moves in the entries that `into` lacks, and lets `clash` settle those that both have.
void merge_tables(Value& into, Value& from, const std::function<void(Value& kept, Value& other)>& clash);

} // namespace populace::toml

// The tree of values into which the world files are parsed. Packs, settings and `extends` are applied to this tree, and
// the loader then reads it through `Field`. Only toml_reader.cpp knows the syntax of the files.

#pragma once

#include "core/report.hpp"

#include <functional>
#include <optional>
#include <string_view>

namespace populace::toml {

/// One value of a world file, with its position in that file for error messages.
struct Value {
    enum class Type : std::uint8_t { table, list, text, number, boolean };

    Type type = Type::table;
    bool built_in = false; ///< It comes from the defaults, not from the world.
    /// A pack's `[append]` made this list for a key that was not written. The list therefore adds to what the key would
    /// otherwise be, whether inherited or a default, instead of replacing it.
    bool appended = false;
    Where where;
    Where key_where;
    double number = 0; ///< A boolean is 1 or 0.
    std::string key;   ///< An item of a list has the key of that list.
    std::string text;
    std::vector<Value> items; ///< The items of a list, or the entries of a table sorted by key.
    /// If this is set, `Fields` adds to it each key that a reader asks this table for. A test compares those keys with
    /// the JSON schema.
    std::vector<std::string>* asked = nullptr;

    /// Returns the entry with that key, or null if there is none or this is not a table.
    const Value* find(std::string_view name) const;
    Value* find(std::string_view name);
    /// Adds an entry to a table, which must not have the entry's key already.
    Value& insert(Value entry);
    /// Removes an entry of a table and returns it. Returns nothing if there is no such entry.
    std::optional<Value> take(std::string_view name);
    /// Turns a value that is not a list into a list with that value as its one item.
    void make_list();
    /// Stores `entry` in a table under the key `name`, replacing any entry that has that key.
    void put(std::string_view name, Value entry);
    bool is_table() const { return type == Type::table; }
    std::vector<std::string> keys() const;
    /// Describes the value for an error message, as in `the text "abc"` or `a list of 3`.
    std::string describe() const;
};

/// Returns a hash of the keys and values alone. Layout, comments and the split into files do not affect it.
std::uint64_t fingerprint(const Value& value);

/// Moves into `into` the entries of `from` that it lacks, and calls `clash` to settle each key that both have.
void merge_tables(Value& into, Value& from, const std::function<void(Value& kept, Value& other)>& clash);

} // namespace populace::toml

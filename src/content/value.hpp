#pragma once

#include "core/report.hpp"

#include <string_view>

namespace populace {

/// One value of a world file, with where it stands. Only toml_reader.cpp knows the file's syntax.
struct Value {
    enum class Type : std::uint8_t { table, list, text, number, boolean };

    Type type = Type::table;
    bool built_in = false; ///< It comes from the defaults, not from the world.
    Where where;
    Where key_where;
    double number = 0; ///< A boolean is 1 or 0.
    std::string key;   ///< In a list, that of the list.
    std::string text;
    std::vector<Value> items; ///< A table's are sorted by key.

    const Value* find(std::string_view name) const;
    Value* find(std::string_view name);
    /// Adds an entry to a table that lacks its key.
    Value& insert(Value entry);
    /// For messages: `the text "abc"`, `a list`.
    std::string describe() const;
};

} // namespace populace

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The layout of a save's bytes, with the name of each field. docs/saves.md gives its text form.
namespace populace::inline serial {

/// The type of one saved value.
struct Schema {
    enum class Kind : std::uint8_t { unsigned_integer, signed_integer, real, enumeration, flags, record, array, list };

    /// How to reach the value in memory. Only a schema that `schema_of` has made has this.
    struct Access {
        std::size_t offset = 0; ///< From the start of the record that has it as a field.
        bool has_none = false;  ///< Its largest number means "none" or "never", and so must stay the largest.
        bool grows = false;     ///< A list whose length is state, rather than fixed by the content.
        void* (*row)(void* rows, std::size_t position) = nullptr;
        std::size_t (*length)(void* rows) = nullptr;
        void (*resize)(void* rows, std::size_t length) = nullptr;
    };

    std::string name; ///< Of the field, if it is one.
    Kind kind = Kind::record;
    std::size_t size = 0;            ///< A number's bytes, or an array's length.
    std::vector<std::string> values; ///< The names of an enum's values from 0, or of flags from the lowest bit.
    std::vector<Schema> parts;       ///< A record's fields, or the one type of an array's or a list's rows.
    Access access;

    bool is_number() const { return kind < Kind::record; }
    /// Null if the record has no such field.
    const Schema* field(std::string_view field_name) const;
    /// The bytes that it takes up when all its lists are empty.
    std::uint64_t least_bytes() const;
};

std::string schema_text(const Schema& schema);
/// Throws TextError.
Schema parse_schema(std::string_view text);
/// A line for each number, enum value and flag, such as "state.orders.rows[].priority: i32".
std::vector<std::string> schema_lines(const Schema& schema);

} // namespace populace::inline serial

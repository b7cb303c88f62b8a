// A schema is the layout of a save's bytes, with the name and type of each field. A save carries its schema as text, so
// that a release with other fields can still read it by name. docs/saves.md gives the text form.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace populace::inline serial {

/// The type of one saved value, as a tree. An array has a fixed length, and a list has its length saved before its
/// rows.
struct Schema {
    enum class Kind : std::uint8_t { unsigned_integer, signed_integer, real, enumeration, flags, record, array, list };

    /// How to reach the value in memory. `schema_of` fills this in, and a schema that is parsed from text lacks it.
    struct Access {
        std::size_t offset = 0; ///< Bytes from the start of the record that has the value as a field.
        bool has_none = false;  ///< The largest number means "none" or "never", and must stay the largest.
        bool grows = false;     ///< The value is a list whose length changes in play, and is not fixed by content.
        void* (*row)(void* rows, std::size_t position) = nullptr;
        std::size_t (*length)(void* rows) = nullptr;
        void (*resize)(void* rows, std::size_t length) = nullptr;
    };

    std::string name; ///< The field's name, or empty if the value is not a field.
    Kind kind = Kind::record;
    std::size_t size = 0;            ///< A number's bytes, or an array's length.
    std::vector<std::string> values; ///< The names of an enum's values from 0, or of flags from the lowest bit.
    std::vector<Schema> parts;       ///< A record's fields, or the one type of an array's or a list's rows.
    Access access;

    bool is_number() const { return kind < Kind::record; }
    /// Returns the record's field of that name, or null.
    const Schema* field(std::string_view field_name) const;
    /// Returns the bytes that the value takes up in a save when all its lists are empty.
    std::uint64_t least_bytes() const;
};

/// Returns the text form, such as `{x:f32 y:f32}`.
std::string schema_text(const Schema& schema);
/// Parses the text form. Throws `TextError` if the text is damaged.
Schema parse_schema(std::string_view text);
/// Returns a line for each number, enum value and flag, such as "state.orders.rows[].priority: i32". A test compares
/// these with a stored list, to catch changes to the format.
std::vector<std::string> schema_lines(const Schema& schema);

} // namespace populace::inline serial

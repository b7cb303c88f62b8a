// Builds the schema of a C++ type: the name, type and memory offset of each field that its `fields` function lists. A
// save carries the schema of what it holds, and the loader uses this build's schema to read another release's save by
// name. An enum needs a `saved_name` function, which returns each value's name and null past the last.

#pragma once

#include "core/flags.hpp"
#include "serial/archive.hpp"
#include "serial/schema.hpp"

#include <memory>

namespace populace::inline serial {

/// A visitor for `fields` that records each member's type instead of its value.
class SchemaBuilder {
public:
    template <class Value> static Schema describe(Value& value) {
        Schema schema;
        if constexpr (std::is_enum_v<Value>) {
            schema = named_number<Value>(Schema::Kind::enumeration, sizeof(Value));
        } else if constexpr (std::is_arithmetic_v<Value>) {
            // Whether `char` has a sign differs between processors.
            const bool has_sign = std::is_signed_v<Value> && !std::is_same_v<Value, char>;
            const auto integer = has_sign ? Schema::Kind::signed_integer : Schema::Kind::unsigned_integer;
            schema.kind = std::is_floating_point_v<Value> ? Schema::Kind::real : integer;
            schema.size = sizeof(Value);
        } else if constexpr (requires(SchemaBuilder & builder) { value.fields(builder); }) {
            SchemaBuilder builder(schema, &value);
            value.fields(builder);
            // Times and ids use their largest number for "never" and "none".
            if constexpr (
                requires { Value::never(); } || requires { Value::none == value.index; }) {
                schema.access.has_none = true;
            }
        } else {
            schema = describe_rows(value);
        }
        return schema;
    }

    template <class Flag, class Bits> static Schema describe(Flags<Flag, Bits>& /*flags*/) {
        return named_number<Flag>(Schema::Kind::flags, sizeof(Bits));
    }

    template <class Rows> static Growing<Rows> growing(Rows& rows) { return {&rows}; }

    template <class Value> void operator()(const char* name, Value&& value) {
        schema_->parts.emplace_back(member(value)).name = name;
    }
    /// A type that only wraps one value, such as an id, has the schema of that value.
    template <class Value> void operator()(Value&& value) { *schema_ = member(value); }

private:
    SchemaBuilder(Schema& schema, const void* record) : schema_(&schema), record_(static_cast<const char*>(record)) {}

    /// Describes a member of the record that is being visited, with its offset in that record.
    template <class Value> Schema member(Value& value) const {
        Schema schema = describe(value);
        const auto* start = static_cast<const char*>(static_cast<const void*>(&value));
        schema.access.offset += static_cast<std::size_t>(start - record_);
        return schema;
    }
    template <class Rows> Schema member(Growing<Rows>& table) const {
        Schema schema = member(*table.rows);
        schema.access.grows = true;
        return schema;
    }

    /// Describes an enum or a set of flags, with the `saved_name` of each value.
    template <class Enum> static Schema named_number(Schema::Kind kind, std::size_t bytes) {
        Schema schema;
        schema.kind = kind;
        schema.size = bytes;
        while (const char* name = saved_name(static_cast<Enum>(schema.values.size()))) {
            schema.values.emplace_back(name);
        }
        return schema;
    }

    /// Describes a container: as a list if it can be resized, and otherwise as an array.
    template <class Rows> static Schema describe_rows(Rows& rows) {
        Schema schema;
        typename Rows::value_type row{};
        schema.parts.push_back(describe(row));
        schema.access.row = [](void* table, std::size_t position) -> void* {
            return &static_cast<Rows*>(table)->begin()[static_cast<std::ptrdiff_t>(position)];
        };
        schema.access.length = [](void* table) { return static_cast<Rows*>(table)->size(); };
        if constexpr (requires { rows.resize(0); }) {
            schema.kind = Schema::Kind::list;
            schema.access.grows = std::is_same_v<Rows, std::string>;
            schema.access.resize = [](void* table, std::size_t length) { static_cast<Rows*>(table)->resize(length); };
        } else {
            schema.kind = Schema::Kind::array;
            schema.size = rows.size();
        }
        return schema;
    }

    Schema* schema_;
    const char* record_;
};

/// Returns the schema of a type that can be default-constructed.
template <class Value> Schema schema_of() {
    // The sample goes on the heap, since a whole `State` is too large for a game's small stacks.
    return SchemaBuilder::describe(*std::make_unique<Value>());
}

} // namespace populace::inline serial

// The visitor on which saving, loading and hashing are all built. Each record of the state lists its members once, in a
// `fields` function, and an archive follows those lists down to plain numbers.

#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

namespace populace::inline serial {

/// Marks a table whose length changes during play, so that a load takes the length from the save. The length of any
/// other table is fixed by the world's content, but that of a text never is.
template <class Rows> struct Growing { Rows* rows; };

/// The base of the classes that write, read or measure the numbers of a record.
///
/// A record's `fields` calls `visit("name", member)` for each member. Saves know the member by that name, so the name
/// must not change once it is released. A type that only wraps one value, such as an id, calls `visit(member)`.
///
/// `Derived` supplies `word(unsigned&)` for each number, `count(vector&, bool grows)` for the length of each list, and
/// a constant `reads` that is true if it changes the values. To see each field whole, it may also define its own
/// `field`, which must go on to call `item`.
template <class Derived> class Archive {
public:
    template <class Rows> static Growing<Rows> growing(Rows& rows) { return {&rows}; }

    template <class Value> void operator()(const char* name, Value&& value) { self().field(name, value); }
    template <class Value> void operator()(Value&& value) { self().field("", value); }

private:
    friend Derived;
    Archive() = default;

    Derived& self() { return static_cast<Derived&>(*this); }

    template <class Value> void field(const char* /*name*/, Value& value) { item(value); }

    template <class Rows> void item(Growing<Rows>& table) {
        self().count(*table.rows, true);
        each(*table.rows);
    }

    /// Visits a number as an unsigned word of the same size, a record by its `fields`, and a container row by row.
    template <class Value> void item(Value& value) {
        if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
            using Small = std::conditional_t<sizeof(Value) == 1, std::uint8_t, std::uint16_t>;
            using Large = std::conditional_t<sizeof(Value) == 4, std::uint32_t, std::uint64_t>;
            auto word = std::bit_cast<std::conditional_t<sizeof(Value) <= 2, Small, Large>>(value);
            self().word(word);
            if constexpr (Derived::reads) {
                value = std::bit_cast<Value>(word);
            }
        } else if constexpr (requires { value.fields(self()); }) {
            value.fields(self());
        } else {
            if constexpr (requires { value.resize(0); }) {
                self().count(value, false);
            }
            each(value);
        }
    }

    void each(auto& values) {
        for (auto& value : values) {
            self()(value);
        }
    }
};

} // namespace populace::inline serial

#pragma once

#include "core/ids.hpp"

#include <algorithm>
#include <span>

/// Kinds of table that the state is made of, besides `Table` and `Array`.
namespace populace::inline core {

/// A table with the same number of values for each person, or each place.
template <class Value, class Key = PersonId> struct Columns {
    std::size_t width = 0;
    Array<Value> values;

    void resize(std::size_t rows, std::size_t columns) {
        width = columns;
        values.resize(rows * columns);
    }
    std::span<Value> operator[](Key id) { return {values.data() + (id.index * width), width}; }
    std::span<const Value> operator[](Key id) const { return {values.data() + (id.index * width), width}; }
    void fields(auto& visit) { visit(values); }
};

/// The numbers by which the game knows the rows of a table. Empty while each row's is its own, from 0.
/// A change of content moves rows about, but numbers stay with whom they were given to and are never used again.
template <class Key> struct Serials {
    Table<Key, std::uint32_t> numbers;
    Array<Key> rows; ///< By number, of those whose number is not their row. So it does not grow as rows change hands.
    std::uint32_t next = 0;

    std::uint32_t number_of(Key row) const { return numbers.empty() ? row.index : numbers[row]; }
    Key row_of(std::uint64_t number, std::size_t count) const {
        if (number < count && number_of(Key(number)) == number) {
            return Key(number);
        }
        const auto found = std::ranges::lower_bound(rows, number, {}, [this](Key row) { return numbers[row]; });
        return found != rows.end() && numbers[*found] == number ? *found : Key{};
    }
    /// Gives a row, which is the last of `count` or has been given up, the next number.
    void issue(Key row, std::size_t count, bool fresh) {
        if (fresh && numbers.empty()) {
            return;
        }
        next = numbers.empty() ? static_cast<std::uint32_t>(count) : next;
        while (numbers.size() < count) {
            numbers.push_back(static_cast<std::uint32_t>(numbers.size()));
        }
        if (numbers[row] != row.index) {
            rows.erase(std::ranges::lower_bound(rows, numbers[row], {}, [this](Key each) { return numbers[each]; }));
        }
        numbers[row] = next++;
        if (numbers[row] != row.index) {
            rows.push_back(row);
        }
    }
    void fields(auto& visit) {
        visit("numbers", visit.growing(numbers));
        visit("rows", visit.growing(rows));
        visit("next", next);
    }
};

/// A person or a place, or with neither, nobody.
struct Holder {
    PersonId person{};
    PlaceId place{};

    explicit operator bool() const { return person || place; }
    bool operator==(const Holder&) const = default;
};

/// One row of values for each person and each place.
template <class Value> struct Holdings {
    Columns<Value> people;
    Columns<Value, PlaceId> places;

    std::span<Value> operator[](Holder holder) { return holder.person ? people[holder.person] : places[holder.place]; }
    std::span<const Value> operator[](Holder holder) const {
        return holder.person ? people[holder.person] : places[holder.place];
    }
    void fields(auto& visit) {
        visit("people", people);
        visit("places", places);
    }
};

/// The rows of one person, in a table that is sorted by person.
auto rows_of(auto& rows, PersonId id) {
    return std::span(std::ranges::equal_range(rows, id, {}, [](const auto& row) { return row.person; }));
}

/// The first of them, or null.
auto* row_of(auto& rows, PersonId id) {
    const auto found = std::ranges::lower_bound(rows, id, {}, [](const auto& row) { return row.person; });
    return found != rows.end() && found->person == id ? &*found : nullptr;
}

/// After any that the person has already.
template <class Rows> auto& insert_row(Rows& rows, const typename Rows::value_type& row) {
    return *rows.insert(std::ranges::upper_bound(rows, row.person, {}, &Rows::value_type::person), row);
}

template <class Rows> void erase_row(Rows& rows, const typename Rows::value_type& row) {
    rows.erase(rows.begin() + (&row - rows.data()));
}

} // namespace populace::inline core

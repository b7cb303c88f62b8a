// The kinds of table that the world's state is made of, besides `Table` and `Array`: rows of a width that is chosen at
// load, the stable numbers by which the game knows rows, and sparse tables that are sorted by person. Each `fields`
// lists what is saved and hashed.

#pragma once

#include "core/assert.hpp"
#include "core/ids.hpp"

#include <algorithm>
#include <span>

namespace populace::inline core {

/// A table with `width` values for each person or each place, such as one level for each need.
template <class Value, class Key = PersonId> struct Columns {
    std::size_t width = 0;
    Array<Value> values;

    void resize(std::size_t rows, std::size_t columns) {
        width = columns;
        values.resize(rows * columns);
    }
    std::span<Value> operator[](Key id) {
        POPULACE_ASSERT((id.index * width) + width <= values.size());
        return {values.data() + (id.index * width), width};
    }
    std::span<const Value> operator[](Key id) const {
        POPULACE_ASSERT((id.index * width) + width <= values.size());
        return {values.data() + (id.index * width), width};
    }
    void fields(auto& visit) { visit(values); }
};

/// Maps the rows of a table to and from serial numbers, by which the game knows people and places. Rows are reused, and
/// a change of content moves them about, but a number stays with its person or place and is never given out again. The
/// tables here are empty for as long as every number equals its row.
template <class Key> struct Serials {
    Table<Key, std::uint32_t> numbers; ///< The serial number of each row.
    /// The rows whose number differs from the row, sorted by number. A row is listed at most once, so the list does not
    /// grow as rows are reused.
    Array<Key> rows;
    std::uint32_t next = 0; ///< The next number to give out, once `numbers` is in use.

    std::uint32_t number_of(Key row) const { return numbers.empty() ? row.index : numbers[row]; }
    /// Returns the row that has the number, or none. `count` is the number of rows in the table.
    Key row_of(std::uint64_t number, std::size_t count) const {
        if (const Key same(static_cast<std::size_t>(number)); number < count && number_of(same) == number) {
            return same;
        }
        const auto found = std::ranges::lower_bound(rows, number, {}, [this](Key row) { return numbers[row]; });
        return found != rows.end() && numbers[*found] == number ? *found : Key{};
    }
    /// Gives a row the next serial number. `count` is the number of rows in the table. `fresh` is true if the row has
    /// just been appended, and false if it is being reused.
    void issue(Key row, std::size_t count, bool fresh) {
        if (fresh && numbers.empty()) {
            return;
        }
        if (numbers.empty()) {
            next = static_cast<std::uint32_t>(count);
        }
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

/// A person or a place, such as the owner of some goods. With neither id set, it is nobody and tests as false.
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

/// Returns one person's rows in a table that is sorted by its `person` field.
auto rows_of(auto& rows, PersonId id) {
    return std::span(std::ranges::equal_range(rows, id, {}, [](const auto& row) { return row.person; }));
}

/// Returns the person's first row in a table that is sorted by person, or null.
auto* row_of(auto& rows, PersonId id) {
    const auto found = std::ranges::lower_bound(rows, id, {}, [](const auto& row) { return row.person; });
    return found != rows.end() && found->person == id ? &*found : nullptr;
}

/// Inserts a row into a table that is sorted by person, after any rows that the person has already.
template <class Rows> auto& insert_row(Rows& rows, const typename Rows::value_type& row) {
    return *rows.insert(std::ranges::upper_bound(rows, row.person, {}, &Rows::value_type::person), row);
}

/// Erases a row, which must be a reference into `rows` and not a copy.
template <class Rows> void erase_row(Rows& rows, const typename Rows::value_type& row) {
    rows.erase(rows.begin() + (&row - rows.data()));
}

} // namespace populace::inline core

// Typed ids, and the arrays that they index. The library keeps its data in flat tables, and an id is a row number that
// carries its table's type, so the compiler refuses to look up a person with the id of a place.

#pragma once

#include "core/assert.hpp"
#include "core/memory.hpp"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace populace::inline core {

/// The number of a row in one table. A default id is "none" and tests as false. Ids of different tables do not convert
/// to each other.
template <class Tag, class Rep> struct Id {
    static constexpr Rep none = std::numeric_limits<Rep>::max();
    Rep index = none;

    constexpr Id() = default;
    constexpr explicit Id(std::size_t row) : index(static_cast<Rep>(row)) {}
    constexpr explicit operator bool() const { return index != none; }
    constexpr auto operator<=>(const Id&) const = default;
    void fields(auto& visit) { visit(index); }
};

using PersonId = Id<struct PersonTag, std::uint32_t>;
using PlaceId = Id<struct PlaceTag, std::uint32_t>;
using SceneId = Id<struct SceneTag, std::uint32_t>;
using ActivityId = Id<struct ActivityTag, std::uint16_t>;
using AreaId = Id<struct AreaTag, std::uint16_t>;           ///< The outdoors, or an area such as a room.
using ArchetypeId = Id<struct ArchetypeTag, std::uint16_t>; ///< An entry of `[people]`.
using FittingId = Id<struct FittingTag, std::uint32_t>;     ///< The slots and goods that some places share.
using KindId = Id<struct KindTag, std::uint16_t>;           ///< A kind of place, such as "tavern".
using RoleId = Id<struct RoleTag, std::uint16_t>;
using ScheduleId = Id<struct ScheduleTag, std::uint16_t>; ///< A set of hours.

/// A flat array that only its own kind of id can index.
template <class Key, class Row> struct Table : Array<Row> {
    using Rows = Array<Row>;
    using Rows::Rows;

    Row& operator[](Key key) {
        POPULACE_ASSERT(key.index < this->size());
        return Rows::operator[](key.index);
    }
    const Row& operator[](Key key) const {
        POPULACE_ASSERT(key.index < this->size());
        return Rows::operator[](key.index);
    }
    /// Appends the row and returns its id.
    Key add(Row row) {
        this->push_back(static_cast<Row&&>(row));
        return Key(this->size() - 1);
    }

    struct Cursor {
        std::size_t row;
        Key operator*() const { return Key(row); }
        void operator++() { ++row; }
        bool operator==(const Cursor&) const = default;
    };
    struct Keys {
        std::size_t count;
        Cursor begin() const { return {0}; }
        Cursor end() const { return {count}; }
    };
    /// Returns every id in order, as in `for (const PersonId id : people.ids())`.
    Keys ids() const { return {this->size()}; }
};

/// Returns a mask with one bit set. `position` must be below 64.
constexpr std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << position; }

} // namespace populace::inline core

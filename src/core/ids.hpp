#pragma once

#include "core/memory.hpp"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace populace::inline core {

/// A row of one table. The default value is "none", and ids of different tables do not convert.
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
using NodeId = Id<struct NodeTag, std::uint32_t>;
using EdgeId = Id<struct EdgeTag, std::uint32_t>;
using ActivityId = Id<struct ActivityTag, std::uint16_t>;
using AreaId = Id<struct AreaTag, std::uint16_t>;
using ArchetypeId = Id<struct ArchetypeTag, std::uint16_t>;
using FittingId = Id<struct FittingTag, std::uint32_t>;
using KindId = Id<struct KindTag, std::uint16_t>;
using RoleId = Id<struct RoleTag, std::uint16_t>;
using ScheduleId = Id<struct ScheduleTag, std::uint16_t>;

/// A flat array that only its own kind of id can index.
template <class Key, class Row> struct Table : Array<Row> {
    using Rows = Array<Row>;
    using Rows::Rows;

    Row& operator[](Key key) { return Rows::operator[](key.index); }
    const Row& operator[](Key key) const { return Rows::operator[](key.index); }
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
    Keys ids() const { return {this->size()}; }
};

constexpr std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << position; }

} // namespace populace::inline core

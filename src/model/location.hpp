// Where a person is. Most people are at a place, and an 8-byte `Location` says where within it. The few who are
// elsewhere have a `FreePosition` or a `MoveTarget` in a side table. Both of those hold a nav point, which is a
// position together with its way onto the lanes.

#pragma once

#include "core/random.hpp"
#include "map/nav_point.hpp"

#include <array>

namespace populace::inline model {

/// Where someone stands, or where their walk ends. If `place` is none, the location is the person's `MoveTarget` when
/// `is_move_target()` is true, and otherwise their `FreePosition`.
struct Location {
    /// When `y` has this value, `x` is the index of one of the place's described slots.
    static constexpr std::uint16_t on_slot = UINT16_MAX;

    PlaceId place;
    std::uint16_t x = 0; ///< With `y`: how far across the place's bounds, if it has any, from 0 to 65535.
    std::uint16_t y = 0;

    /// Returns true if the location stands for the person's `MoveTarget`.
    bool is_move_target() const { return !place && x != 0; }
    void fields(auto& visit) {
        visit("place", place);
        visit("x", x);
        visit("y", y);
    }
};

/// Where a person stands who is at no place, as when a trip has been broken off.
struct FreePosition {
    NavPoint nav_point;
    std::array<PlaceId, 2> near; ///< The places at the ends of that trip. Their neighbours are searched first.
    void fields(auto& visit) {
        visit("nav_point", nav_point);
        visit("near", near);
    }
};

/// The goal of a walk that does not end at a place.
struct MoveTarget {
    PersonId person;
    NavPoint nav_point;
    void fields(auto& visit) {
        visit("person", person);
        visit("nav_point", nav_point);
    }
};

/// Returns a random location within the place's bounds.
inline Location spread_over(PlaceId place, Random random) {
    const std::uint64_t bits = place ? random.bits() : 0;
    return {place, static_cast<std::uint16_t>(bits),
            std::min<std::uint16_t>(static_cast<std::uint16_t>(bits >> 16U), Location::on_slot - 1)};
}

} // namespace populace::inline model

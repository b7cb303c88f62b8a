#pragma once

#include "core/random.hpp"
#include "map/nav_point.hpp"

#include <array>

namespace populace::inline model {

/// Where someone stands. Without a place they are at their `FreePosition` or, if it `move_targets`, on their way to
/// their `MoveTarget`.
struct Location {
    static constexpr std::uint16_t on_slot = UINT16_MAX; ///< As `y`, it makes `x` a slot of the place's fitting.

    PlaceId place;
    std::uint16_t x = 0; ///< Across the place's bounds, if it has any.
    std::uint16_t y = 0;

    bool move_targets() const { return !place && x != 0; }
    void fields(auto& visit) {
        visit("place", place);
        visit("x", x);
        visit("y", y);
    }
};

/// Where a trip was broken off, and the places at its ends, whose neighbours are searched first.
struct FreePosition {
    NavPoint nav_point;
    std::array<PlaceId, 2> near;
    void fields(auto& visit) {
        visit("nav_point", nav_point);
        visit("near", near);
    }
};

/// The goal of a walk that ends at no place.
struct MoveTarget {
    PersonId person;
    NavPoint nav_point;
    void fields(auto& visit) {
        visit("person", person);
        visit("nav_point", nav_point);
    }
};

/// Somewhere within the place's bounds.
inline Location spread_over(PlaceId place, Random random) {
    const std::uint64_t bits = place ? random.bits() : 0;
    return {place, static_cast<std::uint16_t>(bits),
            std::min<std::uint16_t>(static_cast<std::uint16_t>(bits >> 16U), Location::on_slot - 1)};
}

} // namespace populace::inline model

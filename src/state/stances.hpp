#pragma once

#include "state/map_definitions.hpp"

namespace populace {

/// Where someone stands. Without a place they are at their `Stray` or, if it `aims`, on their way to their `Aim`.
struct Stance {
    static constexpr std::uint16_t on_slot = UINT16_MAX; ///< As `y`, it makes `x` a slot of the place's fitting.

    PlaceId place;
    std::uint16_t x = 0; ///< Across the place's bounds, if it has any.
    std::uint16_t y = 0;

    bool aims() const { return !place && x != 0; }
    void fields(auto& visit) {
        visit("place", place);
        visit("x", x);
        visit("y", y);
    }
};

/// Where a trip was broken off, and the places at its ends, whose neighbours are searched first.
struct Stray {
    Spot spot;
    std::array<PlaceId, 2> near;
    void fields(auto& visit) {
        visit("nav_point", spot);
        visit("near", near);
    }
};

/// The goal of a walk that ends at no place.
struct Aim {
    PersonId person;
    Spot spot;
    void fields(auto& visit) {
        visit("person", person);
        visit("nav_point", spot);
    }
};

} // namespace populace

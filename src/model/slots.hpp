// Who holds the slots of places. A slot is room for one person, who claims it on setting out. Ordinary slots are only
// counted. A place may also describe slots, with a name or a position, and the holder of each of those is recorded.

#pragma once

#include "map/places.hpp"

namespace populace::inline model {

/// How many of a place's ordinary slots are held, counting people who are on their way.
struct Occupancy {
    std::uint32_t taken = 0;
    std::uint32_t visitors = 0; ///< Of `taken`, those held by people who neither live nor work there.
    void fields(auto& visit) {
        visit("taken", taken);
        visit("visitors", visitors);
    }
};

/// Returns true if the place has no ordinary slot left for a visitor.
inline bool is_filled(const Admission& admission, const Occupancy& occupancy) {
    return occupancy.taken >= admission.slots || occupancy.visitors >= admission.visitors;
}

/// The slot that a person holds for their present activity.
struct Seat {
    static constexpr std::uint16_t none = UINT16_MAX;
    /// The `name` of someone who holds no slot yet, as they will ask for one on arrival or are in a queue for one.
    static constexpr SlotName awaited = UINT16_MAX;

    SlotName name = ordinary;
    std::uint16_t slot = none; ///< An index among the place's described slots, or `none` if it is not one.
    void fields(auto& visit) {
        visit("name", name);
        visit("slot", slot);
    }
};

/// Links people and described slots, in both directions.
struct Seating {
    Table<PersonId, Seat> seats;
    Array<PersonId> holders; ///< The holder of each slot. A place's slots start at its `Map::first_slots`.
    void fields(auto& visit) {
        visit("seats", visit.growing(seats));
        visit("holders", holders);
    }
};

} // namespace populace::inline model

#pragma once

#include "map/places.hpp"

/// Who holds the slots of places.
namespace populace::inline model {

struct Occupancy {
    std::uint32_t taken = 0;
    std::uint32_t visitors = 0;
    void fields(auto& visit) {
        visit("taken", taken);
        visit("visitors", visitors);
    }
};

/// Whether the place has no ordinary slot left for a visitor.
inline bool is_filled(const Admission& admission, const Occupancy& occupancy) {
    return occupancy.taken >= admission.slots || occupancy.visitors >= admission.visitors;
}

/// The slot that someone's top frame holds.
struct Seat {
    static constexpr std::uint16_t none = UINT16_MAX;

    SlotName name = ordinary;
    std::uint16_t slot = none; ///< Among those of the place's fitting, if it is one of them.
    void fields(auto& visit) {
        visit("name", name);
        visit("slot", slot);
    }
};

struct Seating {
    Table<PersonId, Seat> seats;
    Array<PersonId> holders; ///< By `Map::first_slots`.
    void fields(auto& visit) {
        visit("seats", seats);
        visit("holders", holders);
    }
};

} // namespace populace::inline model

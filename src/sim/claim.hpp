#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

/// A claim on a slot, and how it is counted in the tables of its place.
namespace populace::inline sim {

/// The slot that someone's top frame holds, if it has a place.
struct Claim {
    PlaceId place;
    Seat seat;
    RoleId role;
    bool visitor = false;

    bool operator==(const Claim& other) const {
        return place == other.place && seat.name == other.seat.name && seat.slot == other.seat.slot &&
               visitor == other.visitor;
    }
};

inline bool can_book(const Map& map, const State& state, const Claim& claim) {
    const Admission& admission = map.admissions[claim.place];
    const Occupancy& occupancy = state.occupancy[claim.place];
    return (claim.seat.slot == Seat::none ||
            !state.seating.holders[map.first_slots[claim.place.index] + claim.seat.slot]) &&
           (claim.seat.name != ordinary ||
            (occupancy.taken < admission.slots && (!claim.visitor || occupancy.visitors < admission.visitors)));
}

/// Counts a claim in the tables of its place.
inline void book(const Content& content, const Map& map, State& state, const Claim& claim, PersonId id) {
    if (claim.seat.name == ordinary) {
        ++state.occupancy[claim.place].taken;
        state.occupancy[claim.place].visitors += claim.visitor ? 1 : 0;
    }
    if (claim.seat.slot != Seat::none) {
        state.seating.holders[map.first_slots[claim.place.index] + claim.seat.slot] = id;
    }
    if (content.counts_roles) {
        ++state.roles_at[claim.place][claim.role.index];
    }
}

inline void unbook(const Content& content, const Map& map, State& state, const Claim& claim) {
    if (claim.seat.slot != Seat::none || is_filled(map.admissions[claim.place], state.occupancy[claim.place])) {
        state.place_changes.note(claim.place);
    }
    if (claim.seat.name == ordinary) {
        --state.occupancy[claim.place].taken;
        state.occupancy[claim.place].visitors -= claim.visitor ? 1 : 0;
    }
    if (claim.seat.slot != Seat::none) {
        state.seating.holders[map.first_slots[claim.place.index] + claim.seat.slot] = {};
    }
    if (content.counts_roles) {
        --state.roles_at[claim.place][claim.role.index];
    }
}

} // namespace populace::inline sim

// A person's claim on a slot (room for one at a place), and how claims are counted in the tables of places.
// `Reservations` books claims as people set out, and the parallel updater books those that worker threads made. An
// ordinary slot counts against the place's capacity. A described slot is one that the place's fitting lists, such as a
// chair, and it records who holds it. A claim may be on a slot that is both.

#pragma once

#include "core/assert.hpp"
#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::inline sim {

/// The slot that a person's top frame holds. `place` is none if it holds no slot.
struct Claim {
    PlaceId place;
    Seat seat;
    RoleId role;
    bool visitor = false; ///< The person neither lives nor works at the place.

    bool operator==(const Claim& other) const {
        return place == other.place && seat.name == other.seat.name && seat.slot == other.seat.slot &&
               visitor == other.visitor;
    }
};

/// Returns true if the place has room for the claim, and nobody holds its described slot.
inline bool can_book(const Map& map, const State& state, const Claim& claim) {
    const Admission& admission = map.admissions[claim.place];
    const Occupancy& occupancy = state.occupancy[claim.place];
    return (claim.seat.slot == Seat::none ||
            !state.seating.holders[map.first_slots[claim.place.index] + claim.seat.slot]) &&
           (claim.seat.name != ordinary ||
            (occupancy.taken < admission.slots && (!claim.visitor || occupancy.visitors < admission.visitors)));
}

/// Counts the person's claim in the tables of its place. It does not check that there is room.
inline void book(const Content& content, const Map& map, State& state, const Claim& claim, PersonId id) {
    if (claim.seat.name == ordinary) {
        ++state.occupancy[claim.place].taken;
        state.occupancy[claim.place].visitors += claim.visitor ? 1 : 0;
    }
    if (claim.seat.slot != Seat::none) {
        PersonId& holder = state.seating.holders[map.first_slots[claim.place.index] + claim.seat.slot];
        POPULACE_ASSERT(!holder || holder == id);
        holder = id;
    }
    if (content.counts_roles) {
        ++state.roles_at[claim.place][claim.role.index];
    }
}

/// Takes a claim out of the tables of its place.
inline void unbook(const Content& content, const Map& map, State& state, const Claim& claim) {
    // Searches may have cached this place as full, so tell them that it has room again.
    if (claim.seat.slot != Seat::none || is_filled(map.admissions[claim.place], state.occupancy[claim.place])) {
        state.place_changes.note(claim.place);
        state.queues.stir(claim.place);
    }
    if (claim.seat.name == ordinary) {
        POPULACE_ASSERT(state.occupancy[claim.place].taken > 0);
        --state.occupancy[claim.place].taken;
        state.occupancy[claim.place].visitors -= claim.visitor ? 1 : 0;
    }
    if (claim.seat.slot != Seat::none) {
        state.seating.holders[map.first_slots[claim.place.index] + claim.seat.slot] = {};
    }
    if (content.counts_roles) {
        POPULACE_ASSERT(state.roles_at[claim.place][claim.role.index] > 0);
        --state.roles_at[claim.place][claim.role.index];
    }
}

} // namespace populace::inline sim

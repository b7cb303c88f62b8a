#pragma once

#include "state/state.hpp"

namespace populace {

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

inline bool can_book(const Definitions& definitions, const State& state, const Claim& claim) {
    const Admission& admission = definitions.map.admissions[claim.place];
    const Occupancy& occupancy = state.occupancy[claim.place];
    return (claim.seat.slot == Seat::none ||
            !state.seating.holders[definitions.map.first_slots[claim.place.index] + claim.seat.slot]) &&
           (claim.seat.name != ordinary ||
            (occupancy.taken < admission.slots && (!claim.visitor || occupancy.visitors < admission.visitors)));
}

/// Counts a claim in the tables of its place.
inline void book(const Definitions& definitions, State& state, const Claim& claim, PersonId id) {
    if (claim.seat.name == ordinary) {
        ++state.occupancy[claim.place].taken;
        state.occupancy[claim.place].visitors += claim.visitor ? 1 : 0;
    }
    if (claim.seat.slot != Seat::none) {
        state.seating.holders[definitions.map.first_slots[claim.place.index] + claim.seat.slot] = id;
    }
    if (definitions.counts_roles) {
        ++state.roles_at[claim.place][claim.role.index];
    }
}

inline void unbook(const Definitions& definitions, State& state, const Claim& claim) {
    if (claim.seat.slot != Seat::none ||
        is_filled(definitions.map.admissions[claim.place], state.occupancy[claim.place])) {
        state.place_changes.note(claim.place);
    }
    if (claim.seat.name == ordinary) {
        --state.occupancy[claim.place].taken;
        state.occupancy[claim.place].visitors -= claim.visitor ? 1 : 0;
    }
    if (claim.seat.slot != Seat::none) {
        state.seating.holders[definitions.map.first_slots[claim.place.index] + claim.seat.slot] = {};
    }
    if (definitions.counts_roles) {
        --state.roles_at[claim.place][claim.role.index];
    }
}

/// One person's turn, as an executor takes it that may write nothing but that person's own rows.
///
/// Many can be drafted at once. What each does to slots and timers follows from their rows before and after.
struct Draft {
    struct Mark {
        ActivityId activity; ///< None for idling.
        Tallied what = Tallied::done;
    };
    /// Marks and claims. Each comes with at most three events, so this bounds those too.
    static constexpr std::size_t most_steps = 16;
    static constexpr std::size_t most_events = 3 * (most_steps + 1);

    bool spoilt = false; ///< It has come to something that others share, and must be taken again in earnest.
    std::uint8_t steps = 0;
    std::uint8_t count = 0;
    std::array<Mark, most_steps> marks;

    void step() { spoilt = spoilt || ++steps == most_steps; }
    void mark(ActivityId activity, Tallied what) {
        step();
        if (!spoilt) {
            marks[count++] = {activity, what};
        }
    }
};

} // namespace populace

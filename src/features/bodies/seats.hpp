// Takes a body into a seat and out of it. A seat is any slot that has a position. The body walks to the seat's approach
// point, enters from there, uses the seat, and leaves by the same point. The person's own stay begins and ends as it
// would without these phases, and someone who has no body knows nothing of them.

#pragma once

#include "sim/whereabouts.hpp"

namespace populace::bodies {

/// Returns the slot that the location stands for, or null if it is not one or the place no longer has it.
inline const Slot* slot_at(const Map& map, Location location) {
    if (!location.place || location.y != Location::on_slot) {
        return nullptr;
    }
    const std::vector<Slot>& slots = map.fitting_of(location.place).slots;
    return location.x < slots.size() ? &slots[location.x] : nullptr;
}

/// Whether the body is entering, using or leaving a seat, so that the crowd does not move it.
inline bool is_held_by_seat(const Body& body) { return body.phase >= Body::Phase::enter && body.seat.place; }

/// Whether the body needs `step_at_seat` in this step.
inline bool is_changing_seat(const Body& body) {
    return body.phase != Body::Phase::none && body.phase != Body::Phase::use && body.seat.place &&
           (body.phase != Body::Phase::approach || body.posture == Body::Posture::seated);
}

/// Returns where people get into the slot, which lies at `seat`.
NavPoint approach_of(const nav::Navigator& navigator, const Slot& slot, const NavPoint& seat);
/// Returns where the walk of the person's body ends, which for a seat is its approach point.
NavPoint walk_goal(const View& view, PersonId id);

/// Sets the phase of a body whose posture has just been set. `wanted` is where it walks to or stays, which need not be
/// a slot. A body that is on another seat leaves that first.
void aim_at_seat(const View& view, Body& body, Location wanted);
/// Puts a body that has just been lent straight onto its seat, if it is staying on one.
void appear_on_seat(Body& body);
/// Returns the desired velocity of a body for which `is_held_by_seat` is true.
Vector wish_at_seat(const Body& body);
/// Moves the body one play tick further into or out of its seat, and begins the next phase when that is due.
void step_at_seat(const View& view, Body& body);

} // namespace populace::bodies

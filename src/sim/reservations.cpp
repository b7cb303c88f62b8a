// Takes and frees slots, which are the room for one person at a place. A person holds at most one, from the moment that
// they set out for it. A described slot is one that the place's fitting lists, such as a chair, and a `Seat` says which
// of those a person has. A worker thread's turn is a speculation, which changes only the person's own rows: the
// parallel updater books the claim in the place's tables afterwards.

#include "sim/reservations.hpp"

#include "core/assert.hpp"
#include "sim/changes.hpp"
#include "sim/decision.hpp"
#include "sim/movement.hpp"
#include "sim/option_evaluator.hpp"

namespace populace::inline sim {

bool Reservations::still_has_room(PersonId id, nav::Reach goal, SlotName slot) const {
    if (sim.speculation != nullptr) {
        // A worker thread sees the same counts as the chooser did, and its claim is checked later, when it is booked.
        return true;
    }
    const Admission& admission = map.admissions[goal.place];
    const Occupancy& occupancy = state.occupancy[goal.place];
    const bool plainly = slot == ordinary && occupancy.taken < admission.slots &&
                         (occupancy.visitors < admission.visitors || is_own(state.people[id], goal.place));
    return plainly || OptionEvaluator(view, id).admits(goal, false, slot) == Refusal::none;
}

void Reservations::claim(PersonId id, PlaceId place, SlotName name) {
    Person& person = state.people[id];
    POPULACE_ASSERT(place && !person.top.place);
    person.top.place = place;
    person.top.flags.set(FrameFlag::visitor, !is_own(person, place));
    if (!state.seating.seats.empty()) {
        state.seating.seats[id] = seat_for(id, name);
    }
    if (sim.speculation != nullptr) {
        sim.speculation->step();
    } else {
        book(content, map, state, claim_of(id), id);
    }
    sim.changes.presence_changed(place);
    if (name != Seat::awaited) {
        sim.raise(EventKind::slot_taken, id);
    }
}

void Reservations::request(PersonId id, nav::Reach goal, SlotName name) {
    const bool is_put_off =
        content.has_queues && queues::claims_on_arrival(content, map, state, id, goal.place, goal.way, name);
    claim(id, goal.place, is_put_off ? Seat::awaited : name);
}

Seat Reservations::seat_for(PersonId id, SlotName name) const {
    const Person& person = state.people[id];
    const PlaceId place = person.top.place;
    Seat seat{name};
    if (!map.admissions[place].fitted) {
        return seat;
    }
    const std::vector<Slot>& slots = map.fitting_of(place).slots;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const bool stands_on_it = person.at.place == place && person.at.y == Location::on_slot && person.at.x == i;
        const PersonId holder = state.seating.holders[map.first_slots[place.index] + i];
        if (slots[i].name == name && (!holder || holder == id) && (seat.slot == Seat::none || stands_on_it)) {
            seat.slot = static_cast<std::uint16_t>(i);
        }
    }
    return seat;
}

void Reservations::release(PersonId id) {
    Frame& frame = state.people[id].top;
    if (!frame.place) {
        return;
    }
    if (sim.speculation == nullptr) {
        unbook(content, map, state, claim_of(id));
    }
    const bool held = !queues::is_slotless(state, id);
    if (!state.seating.seats.empty()) {
        state.seating.seats[id] = {};
    }
    sim.changes.presence_changed(frame.place);
    if (held) {
        sim.raise(EventKind::slot_freed, id);
    }
    frame.place = {};
}

bool Reservations::reclaim(PersonId id, PlaceId place, Seat held, bool is_gone) {
    Person& person = state.people[id];
    const Admission& admission = map.admissions[place];
    const Occupancy& occupancy = state.occupancy[place];
    const bool visits = !is_own(person, place);
    if (held.name == ordinary &&
        (occupancy.taken >= admission.slots || (visits && occupancy.visitors >= admission.visitors))) {
        return false;
    }
    person.top.place = place;
    person.top.flags.set(FrameFlag::visitor, visits);
    const Seat seat = is_gone ? seat_for(id, held.name) : held;
    // Only the holder of a post may stand by until a named slot comes free.
    if (is_gone && seat.name != ordinary && seat.slot == Seat::none && !person.top.flags.has(FrameFlag::posted)) {
        return false;
    }
    if (!state.seating.seats.empty()) {
        state.seating.seats[id] = seat;
    }
    book(content, map, state, claim_of(id), id);
    if (is_gone && admission.fitted && person.at.place == place) {
        person.at = sim.movement.location_for(id, place).value_or(person.at);
    }
    return true;
}

void Reservations::take_free_seat(PersonId id) {
    POPULACE_ASSERT(state.people[id].top.place);
    unbook(content, map, state, claim_of(id));
    state.seating.seats[id] = seat_for(id, state.seating.seats[id].name);
    book(content, map, state, claim_of(id), id);
}

} // namespace populace::inline sim

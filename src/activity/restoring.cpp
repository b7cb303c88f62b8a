#include "activity/executor.hpp"

#include <utility>

/// The part of `Executor` that puts people back into their stages after a change of content.
namespace populace {

/// Takes the slot that they held at the place or, if that has gone, another of its name. False if there is no room.
bool Executor::reclaim(PersonId id, PlaceId place, const SavedStage& saved) {
    Person& person = state.people[id];
    const Admission& admission = definitions.map.admissions[place];
    const Occupancy& occupancy = state.occupancy[place];
    const bool visits = !is_own(person, place);
    if (saved.seat.name == ordinary &&
        (occupancy.taken >= admission.slots || (visits && occupancy.visitors >= admission.visitors))) {
        return false;
    }
    person.top.place = place;
    person.top.flags.set(FrameFlag::visitor, visits);
    const Seat seat = saved.lost_slot ? seat_for(id, saved.seat.name) : saved.seat;
    // Only the holder of a post may stand by until a named slot comes free.
    if (saved.lost_slot && seat.name != ordinary && seat.slot == Seat::none &&
        !person.top.flags.has(FrameFlag::posted)) {
        return false;
    }
    if (!state.seating.seats.empty()) {
        state.seating.seats[id] = seat;
    }
    book(definitions, state, claim_of(id), id);
    if (saved.lost_slot && admission.fitted && person.at.place == place) {
        person.at = stance_for(id, place).value_or(person.at);
    }
    return true;
}

bool Executor::restore(PersonId id, const SavedStage& saved) {
    catch_up(id);
    Person& person = state.people[id];
    const Stance start = person.at;
    const Spot from = spot_of(view.space, state, id, start);
    if (saved.goal &&
        view.space.length(from, spot_of(view.space, state, id, *saved.goal), view.search) >= unreachable) {
        return false;
    }
    person.top = saved.frame;
    person.at = saved.goal.value_or(start);
    if (saved.frame.place && !reclaim(id, saved.frame.place, saved)) {
        person.top = {};
        person.at = start;
        return false;
    }
    person.ends = saved.ends;
    person.play_wake = saved.play_ends;
    person.flags.set(PersonFlag::walking, saved.goal.has_value());
    enter_stage(id, saved.goal ? saved.exposure : person.exposure);
    if (saved.goal) {
        state.trips[id] = {start, saved.trip.departed, saved.trip.way};
        if (measure(id, from, goal_of(view.space, state, id)) != saved.trip.way) {
            reroute(id, locate(definitions, view.space, state, id, view.search));
        }
    } else if (person.top.flags.has(FrameFlag::running) && person.at.place &&
               definitions.map.admissions[person.at.place].social) {
        // The flag keeps them from being given a new part before they have had their old one back.
        person.flags.set(PersonFlag::cast);
        verbs_.stay_began(*this, id);
        person.flags.clear(PersonFlag::cast);
    }
    feel_regions(id, saved.goal ? state.trips[id].way : 0);
    // Someone without a body is only filed, or they would be shown as if they had just stepped out of their door.
    if (lookout && row_of(state.sight.bodies, id) != nullptr) {
        lookout->moved(id);
    } else if (lookout) {
        lookout->changed_form(id);
    }
    return true;
}

} // namespace populace

#include "activity/requests.hpp"
#include "bodies/bodies.hpp"
#include "core/text.hpp"
#include "save/carry_over.hpp"

/// The part of `CarryOver` that puts each person back into the stay or the walk that they were in.
namespace populace {

bool CarryOver::has_lost_slot(PersonId was) const {
    const std::uint16_t slot = seat_of(old_, was).slot;
    const PlaceId place = old_.people[was].top.place;
    return slot != Seat::none && place && !match_.slot(place, slot);
}

/// `frame` is of the present content. Nothing if no slot has that name any more.
std::optional<Seat> CarryOver::seat_for(PersonId was, const Frame& frame) const {
    if (!frame.place) {
        return Seat{};
    }
    const Map& map = definitions_.map;
    const Seat saved = seat_of(old_, was);
    // A save of format 1 does not name its slots, but the stage does.
    const std::optional<std::size_t> name = saved.name < manifest_.slot_names.size()
                                                ? position_of(manifest_.slot_names[saved.name], map.slot_names)
                                                : definitions_.activities[frame.activity].stages[frame.stage].slot;
    if (!name) {
        return std::nullopt;
    }
    Seat seat{static_cast<SlotName>(*name)};
    const std::optional<std::size_t> slot =
        saved.slot != Seat::none ? match_.slot(old_.people[was].top.place, saved.slot) : std::nullopt;
    if (slot && map.fitting_of(frame.place).slots[*slot].name == seat.name &&
        !state_.seating.holders[map.first_slots[frame.place.index] + *slot]) {
        seat.slot = static_cast<std::uint16_t>(*slot);
    }
    return seat;
}

/// Of their walk. One that is outside any place is given its row among the aims. Nothing if it has gone.
std::optional<Stance> CarryOver::goal_for(PersonId was, PersonId id) {
    const Stance goal = old_.people[was].at;
    if (goal.place) {
        return stance_for(goal);
    }
    const Aim* aim = row_of(old_.aims, was);
    const AreaId area = aim != nullptr ? match_.area(aim->spot.area) : AreaId{};
    if (!area) {
        return std::nullopt;
    }
    insert_row(state_.aims, {id, space_.graph().attach(aim->spot.point, area)});
    return goal;
}

/// `frame` is their top one, in the present content. False, with nothing done, if they cannot go on.
bool CarryOver::carry_stage(Executor& run, PersonId was, PersonId id, const Frame& frame) {
    const Person& before = old_.people[was];
    const bool walking = before.flags.has(PersonFlag::walking);
    const std::optional<Seat> seat = seat_for(was, frame);
    const std::optional<Stance> goal = walking && seat ? goal_for(was, id) : std::nullopt;
    if (!seat || (walking && !goal)) {
        return false;
    }
    // The game may be about to answer, so what it was asked keeps its id.
    const Request* task = task_of(old_, was);
    const bool same_form = state_.people[id].flags.has(PersonFlag::embodied) == before.flags.has(PersonFlag::embodied);
    const std::optional<Request> request = task != nullptr && same_form ? request_for(*task) : std::nullopt;
    if (request) {
        insert_row(state_.requests.rows, *request);
    }
    if (!state_.set_out.empty()) {
        state_.set_out[id] = old_.set_out.size() == old_.people.size() ? old_.set_out[was] : state_.now();
    }
    const bool lost_slot = seat_of(old_, was).slot != Seat::none && seat->slot == Seat::none;
    if (!run.restore(
            id, {frame, *seat, lost_slot, before.ends, before.play_wake, goal, old_.trips[was], before.exposure})) {
        if (request) {
            erase_row(state_.requests.rows, *task_of(state_, id));
        }
        if (const Aim* aim = row_of(state_.aims, id)) {
            erase_row(state_.aims, *aim);
        }
        return false;
    }
    note("requests are withdrawn, as what they were about has changed", task != nullptr && !request ? 1 : 0);
    note("people had a slot that has gone, and have taken another", lost_slot ? 1 : 0);
    Person& person = state_.people[id];
    if (!walking) {
        person.flags.set(PersonFlag::asking, before.flags.has(PersonFlag::asking));
    } else if (person.flags.has(PersonFlag::embodied)) {
        direct_body(run, id, true);
        if (const Body* body = row_of(old_.sight.bodies, was);
            body != nullptr && body->posture == Body::Posture::arrived) {
            populace::end_walk(run, id, false);
        }
    }
    if (!walking && person.flags.has(PersonFlag::extra)) {
        carry_last_trip(run, was, id);
    }
    return true;
}

/// An extra who has walked to a building has gone in, which is known by the way that they came.
void CarryOver::carry_last_trip(Executor& run, PersonId was, PersonId id) {
    const Trip& trip = old_.trips[was];
    const Stance at = state_.people[id].at;
    if (trip.way > 0 && at.place) {
        const std::optional<Stance> from = stance_for(trip.from);
        const Length way = from ? run.measure(id, space_.spot(*from), space_.spot(at)) : trip.way;
        state_.trips[id] = {from.value_or(Stance{}), trip.departed, way < unreachable ? way : 0};
    }
}

/// Someone who cannot go on with a walk is put where their body is, or where they had got to if its goal is there.
void CarryOver::end_walk(Executor& run, PersonId was, PersonId id) {
    const Person& before = old_.people[was];
    Person& person = state_.people[id];
    if (task_of(old_, was) != nullptr) {
        note("requests are withdrawn, as what they were about has ended");
    }
    note("people had a slot that has gone, and have no other", has_lost_slot(was) ? 1 : 0);
    if (!before.flags.has(PersonFlag::walking)) {
        return;
    }
    if (!before.top.activity) {
        note("people could not finish their walk");
    }
    if (const Body* body = body_of(state_, id)) {
        run.put_at(id, space_.graph().attach(body->position, body->area));
        return;
    }
    const std::optional<Stance> goal = stance_for(before.at);
    if (!goal) {
        return;
    }
    state_.trips[id] = {person.at, old_.trips[was].departed, 0};
    person.at = *goal;
    person.play_wake = before.play_wake;
    person.flags.set(PersonFlag::walking);
    run.stop_on_the_way(id);
    person.flags.clear(PersonFlag::walking);
    person.play_wake = PlayTime::never();
    person.exposure = standing_exposure(definitions_, state_, id);
    if (run.lookout) {
        run.lookout->moved(id);
    }
}

/// What depends on everyone being back: whether a place is staffed, and whom a body faces or follows.
void CarryOver::finish_stages(Executor& run) {
    for (const PersonId id : state_.people.ids()) {
        Person& person = state_.people[id];
        if (person.top.flags.has(FrameFlag::running)) {
            person.ends = std::min(person.ends, closing_time(run.view, id));
        }
    }
    for (Body& body : state_.sight.bodies) {
        if (body.status == Body::Status::lent) {
            heed_company(run, body);
        }
    }
}

} // namespace populace

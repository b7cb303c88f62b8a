#include "activity/executor.hpp"
#include "activity/requests.hpp"
#include "core/random.hpp"
#include "people/memory.hpp"
#include "people/needs.hpp"

#include <utility>

namespace populace {

void Executor::enter_stage(PersonId id, Exposure exposure) {
    Person& person = state.people[id];
    person.flags.set(PersonFlag::in_stage);
    person.top.flags.set(FrameFlag::took_time);
    expose(id, exposure);
    tally(person, person.flags.has(PersonFlag::walking) ? Tallied::walk : Tallied::stay);
    if (person.play_wake != PlayTime::never()) {
        file(timers_.play, person.play_wake.count, id);
    }
}

void Executor::leave_stage(PersonId id) {
    Person& person = state.people[id];
    if (!person.flags.has(PersonFlag::in_stage)) {
        return;
    }
    if (person.flags.has(PersonFlag::listed)) {
        verbs_.stay_ended(*this, id);
    }
    if (person.flags.has(PersonFlag::asking)) {
        cancel_tasks(*this, id);
    }
    stop_running(id);
    tally(person, person.flags.has(PersonFlag::walking) ? Tallied::walk_ended : Tallied::stay_ended);
    if (person.flags.has(PersonFlag::walking)) {
        if (explores(definitions, state, id)) {
            look_back(id);
        }
        if (!state.aims.empty()) {
            settle_aim(id);
        }
        expose(id, standing_exposure(definitions, state, id));
    }
    person.flags.clear(PersonFlag::in_stage);
    person.flags.clear(PersonFlag::walking);
    person.ends = GameTime::never();
    person.play_wake = PlayTime::never();
}

/// As a walk ends they take in what lay along it. One that began outside any place and was broken off has lost its
/// start.
void Executor::look_back(PersonId id) {
    const auto point_of = [&](Stance stance) {
        return (stance.place ? view.space.spot(stance.place) : spot_of(view.space, state, id, stance)).point;
    };
    look_around(definitions, state, id, point_of(state.trips[id].from), point_of(state.people[id].at));
}

/// As a walk to a spot ends, there or not.
void Executor::settle_aim(PersonId id) {
    if (const Aim* aim = row_of(state.aims, id)) {
        if (Stance& at = state.people[id].at; at.aims()) {
            state.annex(id).stray.spot = aim->spot;
            at = {};
        }
        erase_row(state.aims, *aim);
    }
}

std::array<PlaceId, 2> Executor::ends_of_trip(PersonId id) const {
    const PlaceId to = state.people[id].at.place;
    const PlaceId from = state.trips[id].from.place;
    return to || from ? std::array{to, from} : state.stray_of(id).near;
}

void Executor::tear_away(PersonId id) {
    const Person& person = state.people[id];
    Frame& frame = state.people[id].top;
    const Stage* stage = definitions.has_exits && frame.flags.has(FrameFlag::running) ? &stage_of(frame) : nullptr;
    if (stage == nullptr || stage->exit.empty()) {
        stop_running(id);
        return;
    }
    frame.flags.clear(FrameFlag::running);
    frame.left = 0;
    events.raise({EventKind::stage_ended, state.now(), id, frame.activity, person.at.place, {}, frame.stage, 1});
    if (person.flags.has(PersonFlag::embodied)) {
        row_of(state.sight.bodies, id)->aside = {state.clock.play + stage->exit_ticks, stage->exit_look, 1, {}};
    }
}

void Executor::stop_on_the_way(PersonId id) {
    Person& person = state.people[id];
    Trip& trip = state.trips[id];
    trip.way = 0;
    if (state.clock.play_us <= trip.departed.count * Clock::us_per_play_tick &&
        (trip.from.place || !person.flags.has(PersonFlag::embodied))) {
        person.at = trip.from;
    } else {
        state.annex(id).stray = {locate(definitions, view.space, state, id, view.search), ends_of_trip(id)};
        person.at = {};
    }
}

/// Leaves the stage before its end. Someone who was walking stops where they have got to.
void Executor::break_off(PersonId id) {
    if (definitions.has_exits) {
        tear_away(id);
    }
    leave_cast(id, false);
    if (state.people[id].flags.has(PersonFlag::walking)) {
        stop_on_the_way(id);
    }
    leave_stage(id);
    if (state.people[id].flags.has(PersonFlag::embodied)) {
        lookout->halted(id);
    }
}

Progress Executor::hold(PersonId id, GameTime ends, PlayTime play_ends) {
    Person& person = state.people[id];
    person.ends = ends;
    person.play_wake = play_ends;
    enter_stage(id, person.exposure);
    feel_regions(id, 0);
    if (person.top.activity && !person.top.flags.has(FrameFlag::returning)) {
        person.top.flags.set(FrameFlag::running);
        person.top.left = state.now().count;
        raise(EventKind::stage_started, id, person.top.stage);
        if (person.at.place && definitions.map.admissions[person.at.place].social && !spoil_draft()) {
            verbs_.stay_began(*this, id);
        }
        if (definitions.has_host_stages && stage_of(person.top).host != Hosting::never && !spoil_draft()) {
            ask_for_stage(*this, id);
        }
    }
    if (lookout) {
        lookout->moved(id);
    }
    return Progress::running;
}

Length Executor::measure(PersonId id, const Spot& from, const Spot& to) {
    const Length way = view.space.length(from, to, view.search);
    return state.set_out.empty()
               ? way
               : view.space.length_past_locks(from, to, way, {definitions, state, id, state.now()}, view.search);
}

inline void Executor::start_trip(PersonId id, Stance from, Length way) {
    Person& person = state.people[id];
    const double ticks = std::ceil(metres(way) / speed_of(definitions, person) * play_ticks_per_second);
    state.trips[id] = {from, state.clock.play_ceiling(), way};
    person.play_wake = state.trips[id].departed + std::max<std::int64_t>(static_cast<std::int64_t>(ticks), 1);
    if (!state.set_out.empty()) {
        state.set_out[id] = state.now();
    }
}

Progress Executor::walk(PersonId id, Stance to, std::optional<Length> way) {
    Person& person = state.people[id];
    const Map& map = definitions.map;
    if (!way) {
        way = measure(id, spot_of(view.space, state, id, person.at), spot_of(view.space, state, id, to));
    }
    if (*way >= unreachable) {
        return Progress::failed;
    }
    leave_cast(id, false);
    const Stance from = person.at;
    person.at = to;
    if (*way == 0) {
        settle_aim(id);
        state.trips[id].way = 0;
        expose(id, standing_exposure(definitions, state, id));
        return Progress::finished;
    }
    // A walk is sheltered within one place, or within indoor areas that make one building.
    bool sheltered = person.exposure == Exposure::sheltered && from.place == to.place;
    if (map.areas.size() > 1) {
        sheltered = sheltered ||
                    same_building(map, (to.place ? view.space.spot(to.place) : goal_of(view.space, state, id)).area,
                                  spot_of(view.space, state, id, from).area);
    }
    start_trip(id, from, *way);
    person.flags.set(PersonFlag::walking);
    enter_stage(id, sheltered ? Exposure::sheltered : Exposure::walking);
    feel_regions(id, *way);
    tally(person, Tallied::trip);
    if (events.wanted(EventKind::trip_started)) {
        events.raise({EventKind::trip_started,
                      state.now(),
                      id,
                      person.top.activity,
                      person.top.place,
                      {},
                      *way,
                      static_cast<double>(person.top.stage)});
    }
    if (lookout) {
        lookout->moved(id);
    }
    return Progress::running;
}

Progress Executor::walk_to(PersonId id, const Spot& goal) {
    if (const PlaceId place = state.people[id].at.place) {
        state.annex(id).stray.near = {place, place};
    }
    insert_row(state.aims, {id, goal});
    const Progress progress = walk(id, {{}, 1, 0}, std::nullopt);
    if (progress == Progress::failed) {
        settle_aim(id);
    }
    return progress;
}

void Executor::hurry(PersonId id) {
    Person& person = state.people[id];
    person.ends = std::min(person.ends, state.now());
    nudge(id);
}

bool Executor::reroute(PersonId id, const Spot& from) {
    const Person& person = state.people[id];
    const Length way = measure(id, from, goal_of(view.space, state, id));
    if (way >= unreachable) {
        return false;
    }
    state.annex(id).stray = {from, ends_of_trip(id)};
    start_trip(id, {}, way);
    timers_.play.add(person.play_wake.count, id.index);
    // Their game timer may have been left to the play timer, which has moved.
    nudge(id);
    if (lookout) {
        lookout->moved(id);
    }
    return true;
}

void Executor::set_play_timer(PersonId id, PlayTime time) {
    state.people[id].play_wake = time;
    if (time > state.clock.play) {
        timers_.play.add(time.count, id.index);
    }
}

void Executor::put_at(PersonId id, const Spot& spot) {
    Person& person = state.people[id];
    state.annex(id).stray = {spot, {person.at.place, person.home}};
    state.trips[id].way = 0;
    person.at = {};
    expose(id, standing_exposure(definitions, state, id));
    if (lookout) {
        lookout->moved(id);
    }
}

Progress Executor::set_out(PersonId id, Reach goal, bool keeps_hours, SlotName slot) {
    Person& person = state.people[id];
    if (person.top.place != goal.place || seat_of(state, id).name != slot) {
        release(id);
        claim(id, goal.place, slot);
    }
    person.top.flags.set(FrameFlag::keeps_hours, keeps_hours);
    const Table<PlaceId, Admission>& admissions = definitions.map.admissions;
    if (const std::optional<Stance> stance =
            admissions[goal.place].fitted ? stance_for(id, goal.place) : std::nullopt) {
        return walk(id, *stance, std::nullopt);
    }
    if (person.at.place == goal.place) {
        return Progress::finished;
    }
    if (!admissions[goal.place].bounded && !(person.at.place && admissions[person.at.place].bounded)) {
        return walk(id, {goal.place, 0, 0}, explores(definitions, state, id) ? std::nullopt : std::optional(goal.way));
    }
    return walk(id, spread_over(goal.place, Random(definitions.seed, Purpose::standing, id.index, person.draws++)),
                std::nullopt);
}

/// At a place with described slots: their own slot's position, or somewhere off a slot that is not theirs.
std::optional<Stance> Executor::stance_for(PersonId id, PlaceId place) {
    Person& person = state.people[id];
    const std::uint16_t slot = state.seating.seats[id].slot;
    if (slot != Seat::none && definitions.map.fitting_of(place).slots[slot].offset) {
        return Stance{place, slot, Stance::on_slot};
    }
    if (person.at.place == place && person.at.y == Stance::on_slot) {
        return spread_over(place, Random(definitions.seed, Purpose::standing, id.index, person.draws++));
    }
    return std::nullopt;
}

/// A region acts by its strength where someone stands, or by its mean strength along their walk.
void Executor::feel_regions(PersonId id, Length way) {
    constexpr int samples = 16;
    bool traced = false;
    for (std::size_t i = 0; i < definitions.regions.size(); ++i) {
        const Region& region = definitions.regions[i];
        const Point end = spot_of(view.space, state, id, state.people[id].at).point;
        double strength = way == 0 ? region_strength(region, end) : 0;
        if (way > 0 && distance(end, region.position) < metres(way) + region.radius) {
            if (!traced) {
                trace_trip(definitions, view.space, state, id, view.search);
                traced = true;
            }
            for (int sample = 0; sample < samples; ++sample) {
                strength +=
                    region_strength(region, spot_along(view.search.legs, (sample + 0.5) / samples).point) / samples;
            }
        }
        state.region_strengths[id][i] = static_cast<std::uint16_t>(std::min(strength, 1.0) * UINT16_MAX);
    }
}

void Executor::claim(PersonId id, PlaceId place, SlotName name) {
    Person& person = state.people[id];
    person.top.place = place;
    person.top.flags.set(FrameFlag::visitor, !is_own(person, place));
    if (!state.seating.seats.empty()) {
        state.seating.seats[id] = seat_for(id, name);
    }
    if (draft_ != nullptr) {
        draft_->step();
    } else {
        book(definitions, state, claim_of(id), id);
    }
    presence_changed(place);
    raise(EventKind::slot_taken, id);
}

/// The described slot that they stand on, or else the first that is free. There may be none.
Seat Executor::seat_for(PersonId id, SlotName name) const {
    const Person& person = state.people[id];
    const PlaceId place = person.top.place;
    Seat seat{name};
    if (!definitions.map.admissions[place].fitted) {
        return seat;
    }
    const std::vector<Slot>& slots = definitions.map.fitting_of(place).slots;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const bool stands_on_it = person.at.place == place && person.at.y == Stance::on_slot && person.at.x == i;
        const PersonId holder = state.seating.holders[definitions.map.first_slots[place.index] + i];
        if (slots[i].name == name && (!holder || holder == id) && (seat.slot == Seat::none || stands_on_it)) {
            seat.slot = static_cast<std::uint16_t>(i);
        }
    }
    return seat;
}

void Executor::release(PersonId id) {
    Frame& frame = state.people[id].top;
    if (!frame.place) {
        return;
    }
    if (draft_ == nullptr) {
        unbook(definitions, state, claim_of(id));
    }
    if (!state.seating.seats.empty()) {
        state.seating.seats[id] = {};
    }
    presence_changed(frame.place);
    raise(EventKind::slot_freed, id);
    frame.place = {};
}

void Executor::reseat(PersonId id) {
    Person& person = state.people[id];
    const Seat seat = state.seating.seats[id];
    const PlaceId place = person.top.place;
    const Stage* stage = effective_stage(definitions, person);
    if (seat.slot != Seat::none || !place || stage == nullptr || !stage->stays() || stage->together) {
        return;
    }
    unbook(definitions, state, claim_of(id));
    state.seating.seats[id] = seat_for(id, seat.name);
    book(definitions, state, claim_of(id), id);
    if (const std::optional<Stance> stance = stance_for(id, place)) {
        catch_up(id);
        note_progress(id);
        leave_stage(id);
        person.top.flags.set(FrameFlag::returning);
        proceed(id, walk(id, *stance, std::nullopt));
        nudge(id);
    }
}

} // namespace populace

// The sweep that follows an edit of the map. It goes round the rows of people from wherever it last stopped, and each
// edit starts the count of one whole round again. A slice ends after so many rows, or so much effort on routes.

#include "world/edit_sweeper.hpp"

#include "core/timer_wheel.hpp"
#include "sim/activity_stack.hpp"
#include "sim/movement.hpp"
#include "sim/population.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::world {
namespace {

constexpr std::uint32_t rows_a_slice = 16'384;
/// In the units of `Navigator::effort_of`.
constexpr std::size_t effort_a_slice = 64;
/// A walk counts once more for each of these that it is long, since its route is traced in full.
constexpr Length long_walk = 20'000;

} // namespace

void EditSweeper::each_in_slice(const auto& look) {
    const auto people = static_cast<std::uint32_t>(sim_.state.people.size());
    std::size_t effort = 0;
    for (std::uint32_t rows = 0; sweep_.rows_left > 0 && rows < rows_a_slice && effort < effort_a_slice; ++rows) {
        sweep_.next = sweep_.next < people ? sweep_.next : 0;
        --sweep_.rows_left;
        effort += look(PersonId(sweep_.next++));
    }
    if (sweep_.rows_left == 0) {
        sweep_ = {0, 0, 0, {}, sweep_.edited};
    }
}

std::size_t EditSweeper::effort_to_reroute(PersonId id, const nav::Patches& patches) const {
    const State& state = sim_.state;
    const nav::Navigator& navigator = sim_.view.navigator;
    const Person& person = state.people[id];
    if (!person.flags.has(PersonFlag::walking) || person.flags.has(PersonFlag::embodied) || patches.boxes.empty()) {
        return 0;
    }
    const Trip& trip = state.trips[id];
    if (trip.departed >= sweep_.edited || !patches.may_be_passed(point_of(navigator, state, id, trip.from),
                                                                 point_of(navigator, state, id, person.at), trip.way)) {
        return 0;
    }
    return navigator.effort_of(navigator.ground().has_surface && goal_of(navigator, state, id).is_on_surface(),
                               trip.way) +
           (trip.way / long_walk);
}

void EditSweeper::evict(PersonId id, bool leaves) {
    sim_.turns.catch_up(id);
    sim_.stack.suspend(id, 0, evicted_.emplace_back(Evicted{id, {}}).frames);
    if (const Location at = sim_.state.people[id].at; leaves && at.place) {
        sim_.movement.put_at(id, sim_.view.navigator.nav_point(at));
    }
}

void EditSweeper::resume_evicted() {
    for (const auto& [id, frames] : std::exchange(evicted_, {})) {
        sim_.turns.catch_up(id);
        sim_.stack.resume_suspended(id, frames, true);
        sim_.turns.update_now(id);
    }
}

void EditSweeper::look_before(PersonId id, std::span<const PlaceId> displaced, std::span<const PlaceId> shrunk) {
    const auto is_displaced = [displaced](PlaceId place) { return std::ranges::binary_search(displaced, place); };
    const Person& person = sim_.state.people[id];
    if (is_displaced(person.at.place) || is_displaced(person.top.place) ||
        std::ranges::binary_search(shrunk, person.top.place)) {
        evict(id, is_displaced(person.at.place));
    }
}

void EditSweeper::prepare(const nav::Patches& patches, bool for_places, std::span<const PlaceId> displaced,
                          std::span<const PlaceId> shrunk) {
    nav::Patches all{std::move(sweep_.boxes)};
    all.add(patches);
    for_places_ = for_places || sweep_.for_places != 0;
    sweep_.boxes = all.boxes;
    sweep_.for_places = for_places_ ? 1 : 0;
    sweep_.rows_left = static_cast<std::uint32_t>(sim_.state.people.size());
    if (!patches.boxes.empty()) {
        sweep_.edited = sim_.state.clock.play_ceiling() + 1;
    }
    // Where people are tracked, those at a place can be found at once, whichever slice they are in.
    Array<std::uint32_t> near;
    for (const std::span<const PlaceId> places : {displaced, shrunk}) {
        for (const PlaceId place : sim_.body_lod ? places : places.first(0)) {
            sim_.body_lod->gather_bound_for(sim_.view.navigator.nav_point(place).point, sim_.map.radius_of(place),
                                            near);
        }
    }
    const auto is_edited = [&](PlaceId place) {
        return std::ranges::binary_search(displaced, place) || std::ranges::binary_search(shrunk, place);
    };
    slice_ = {sweep_.next, 0};
    each_in_slice([&](PersonId id) {
        ++slice_[1];
        const std::size_t effort = effort_to_reroute(id, all);
        if (effort > 0) {
            walkers_.emplace_back(id, locate(sim_.view, id));
        }
        const Person& person = sim_.state.people[id];
        if ((!displaced.empty() || !shrunk.empty()) && (is_edited(person.at.place) || is_edited(person.top.place))) {
            near.push_back(id.index);
        }
        return effort;
    });
    Array<std::uint32_t> spare;
    sort_distinct(near, spare);
    for (const std::uint32_t row : near) {
        look_before(PersonId(row), displaced, shrunk);
    }
}

void EditSweeper::note_footholds(const nav::Patches& patches, bool moves_walls) {
    const State& state = sim_.state;
    const nav::Navigator& navigator = sim_.view.navigator;
    for (const bodies::Body& body : state.sight.bodies) {
        if (body.status == bodies::Body::Status::lent && body.mover == bodies::Mover::library && body.is_inside == 0 &&
            body.posture != bodies::Body::Posture::seated && body.posture != bodies::Body::Posture::absent) {
            footholds_.note(body.person, NavPoint::unsnapped(body.position, body.area), patches, moves_walls);
        }
    }
    if (!moves_walls || !navigator.walls().has_any()) {
        return;
    }
    for (const auto& [id, was] : walkers_) {
        footholds_.note(id, was, patches, true);
    }
    for (std::uint32_t i = 0; i < slice_[1]; ++i) {
        const PersonId id((slice_[0] + i) % state.people.size());
        const Person& person = state.people[id];
        if (person.flags.has(PersonFlag::walking) || person.flags.has(PersonFlag::embodied) ||
            person.flags.has(PersonFlag::dead) || person.flags.has(PersonFlag::gone)) {
            continue;
        }
        // Nobody leaves a slot or the inside of a building for what happens to the ground there.
        const PlaceId place = person.at.place;
        if (!place || (patches.is_within(navigator.nav_point(place).point, sim_.map.radius_of(place)) &&
                       person.at.y != Location::on_slot && !sim_.map.is_only_a_door(place))) {
            footholds_.note(id, locate(sim_.view, id), patches, true);
        }
    }
}

void EditSweeper::reroute(PersonId id, const NavPoint& was) {
    State& state = sim_.state;
    const nav::Navigator& navigator = sim_.view.navigator;
    const NavPoint goal = goal_of(navigator, state, id);
    const NavPoint here = navigator.surface().snap_to_ground(was.point, was.area);
    const Location from = state.trips[id].from;
    const bool has_start = !from.place || !sim_.map.admissions[from.place].gone;
    if ((has_start &&
         sim_.movement.measure(id, nav_point_of(navigator, state, id, from), goal) == state.trips[id].way) ||
        sim_.movement.reroute(id, here)) {
        return;
    }
    // Leave the person at the point that they reached. A trip that has yet to begin is broken off at its start.
    sim_.turns.catch_up(id);
    state.cold_row(id).free_position = {here, {state.people[id].at.place, state.trips[id].from.place}};
    state.trips[id] = {{}, state.clock.play_ceiling(), 0};
    sim_.stages.end_stage(id, sim_.stages.fail({FailureCause::no_route}));
    sim_.turns.update_now(id);
}

void EditSweeper::reroute_late(PersonId id) {
    const State& state = sim_.state;
    trace_trip(sim_.view, id);
    if (!sim_.view.query.route.empty()) {
        reroute(id, locate(sim_.view, id));
        return;
    }
    // With no route left, someone who has less still to walk than it is from the edits to their goal is past them.
    const NavPoint goal = goal_of(sim_.view.navigator, state, id);
    const auto left = static_cast<float>(metres(state.trips[id].way) * (1 - progress_of(state, id)));
    reroute(id, nav::Patches{sweep_.boxes}.is_within(goal.point, left) ? locate(sim_.view, id) : goal);
}

void EditSweeper::mend(PersonId id) {
    sim_.population.mend_addresses(id);
    const Person& person = sim_.state.people[id];
    if (person.at.place || !person.flags.has(PersonFlag::has_cold_row) || person.flags.has(PersonFlag::walking) ||
        person.flags.has(PersonFlag::gone) || person.exposure == standing_exposure(sim_.map, sim_.state, id)) {
        return;
    }
    const NavPoint stood = sim_.state.free_position_of(id).nav_point;
    sim_.turns.catch_up(id);
    sim_.movement.put_at(id, sim_.view.navigator.surface().snap(stood.point, stood.area));
    sim_.scheduler.wake_next_tick(id);
}

void EditSweeper::finish() {
    footholds_.regain(walkers_);
    for (const auto& [id, was] : std::exchange(walkers_, {})) {
        if (const Person& person = sim_.state.people[id];
            person.flags.has(PersonFlag::walking) && !person.flags.has(PersonFlag::embodied)) {
            reroute(id, was);
        }
    }
    for (std::uint32_t i = 0; for_places_ && i < slice_[1]; ++i) {
        mend(PersonId((slice_[0] + i) % sim_.state.people.size()));
    }
    for (const Evicted& each : evicted_) {
        sim_.population.mend_addresses(each.person);
    }
    resume_evicted();
}

void EditSweeper::take_slice() {
    const nav::Patches patches{sweep_.boxes};
    const Map& map = sim_.map;
    each_in_slice([&](PersonId id) {
        const Person& person = sim_.state.people[id];
        if (sweep_.for_places != 0) {
            mend(id);
            const auto has_gone = [&map](PlaceId place) { return place && map.admissions[place].gone; };
            const bool is_crowded = person.top.place && sim_.state.occupancy[person.top.place].taken >
                                                            map.admissions[person.top.place].slots;
            if (has_gone(person.at.place) || has_gone(person.top.place) || is_crowded) {
                evict(id, has_gone(person.at.place));
                resume_evicted();
                return std::size_t{1};
            }
        }
        const std::size_t effort = effort_to_reroute(id, patches);
        if (effort > 0) {
            reroute_late(id);
        }
        return effort;
    });
}

} // namespace populace::world

// The part of a save's audit that needs the content and the map. `audit_state` runs on every loaded state just before
// the world does, whether that state was read whole or carried over from other content. It first runs the checks that
// need no content, so ids are safe as indices here. A failed `insist` throws a TextError that names the damaged part. A
// frame is one activity on a person's stack.

#include "save/audit.hpp"

namespace populace::save {
namespace {

/// Checks where the person is, or where their walk starts and ends. Someone who is at no place needs a valid free
/// position, and a walk that ends at no place needs a move target.
void audit_whereabouts(const nav::Navigator& navigator, const State& state, PersonId id) {
    const Person& person = state.people[id];
    const Map& map = navigator.map();
    const bool walking = person.flags.has(PersonFlag::walking);
    const Location from = state.trips[id].from;
    audit_location(map, person.at);
    audit_location(map, from);
    if (!(walking ? from : person.at).place) {
        audit_nav_point(state.free_position_of(id).nav_point);
    }
    insist(!walking || !from.is_move_target(), "trips");
    insist(person.at.place || (walking ? person.at.is_move_target() && row_of(state.move_targets, id) != nullptr
                                       : !person.at.is_move_target()),
           "trips");
}

/// Checks the work that a tick's budget has put off. The ring buffer must hold each `queued` person exactly once.
void audit_backlog(const State& state) {
    const Backlog& backlog = state.backlog;
    const std::size_t people = state.people.size();
    insist(std::max(backlog.head, backlog.sweep_at) < std::max<std::size_t>(people, 1) &&
               std::max(backlog.sweep_exposed, backlog.sweep_everyone) <= people &&
               backlog.size == count_flagged(state, PersonFlag::queued),
           "backlog");
    std::vector<PersonId> queued;
    for (std::size_t i = 0; i < backlog.size; ++i) {
        const PersonId id = queued.emplace_back(backlog.queue[(backlog.head + i) % people]);
        insist(id && state.people[id].flags.has(PersonFlag::queued), "backlog");
    }
    insist(are_distinct(queued) && backlog.sweep_bodies <= 100 &&
               std::ranges::all_of(backlog.waiting, [people](std::uint32_t row) { return row < people; }),
           "backlog");
}

/// Checks that each slot that is taken belongs to someone's top frame, by counting the occupancy of each place again.
void audit_slots(const Map& map, const State& state) {
    Table<PlaceId, Occupancy> claims(map.places.size());
    std::ptrdiff_t seated = 0;
    for (const PersonId id : state.people.ids()) {
        const Frame& top = state.people[id].top;
        const Seat seat = seat_of(state, id);
        insist((seat.name < map.slot_names.size() || seat.name == Seat::awaited) &&
                   (top.place || seat.name == ordinary),
               "slots");
        if (seat.slot != Seat::none) {
            insist(top.place && seat.slot < map.fitting_of(top.place).slots.size() &&
                       state.seating.holders[map.first_slots[top.place.index] + seat.slot] == id,
                   "slots");
            ++seated;
        }
        if (top.place && seat.name == ordinary) {
            ++claims[top.place].taken;
            claims[top.place].visitors += top.flags.has(FrameFlag::visitor) ? 1U : 0U;
        }
    }
    const auto same = [](Occupancy a, Occupancy b) { return a.taken == b.taken && a.visitors == b.visitors; };
    insist(std::ranges::equal(claims, state.occupancy, same) &&
               std::ssize(state.seating.holders) == seated + std::ranges::count(state.seating.holders, PersonId{}),
           "slots");
}

/// Checks that each request to the game is one that this content, and the person's present stage, could have made.
void audit_asking(const Content& content, const State& state) {
    for (const Request& request : state.requests.rows) {
        const Person& person = state.people[request.person];
        if (request.kind == Request::Kind::transfer) {
            insist(request.transfer.kind != goods::Transfer::Kind::sale || content.money, "requests");
        }
        if (request.task != 0 && request.kind != Request::Kind::choice && request.kind != Request::Kind::walk) {
            const Stage& stage = content.activities[person.top.activity].stages[person.top.stage];
            const bool hosted = stage.host == Hosting::always ||
                                (stage.host == Hosting::seen && person.flags.has(PersonFlag::embodied));
            const bool fits =
                request.kind == Request::Kind::offer ? stage.verb->kind == Verb::Kind::wait : stage.deeds.any;
            insist(request.kind == Request::Kind::stage ? hosted : fits, "requests");
        }
    }
}

void audit_surroundings(const Content& content, const Map& map, const State& state) {
    const Climate& climate = content.climate;
    insist(state.environment.season < climate.seasons.size() &&
               state.environment.moon_phase < climate.moon_phases.size(),
           "environment");
    const EditSweep& sweep = state.edit_sweep;
    insist(sweep.next <= state.people.size() && sweep.rows_left <= state.people.size() &&
               sweep.boxes.size() <= nav::Patches::most,
           "edits");
    for (const CellEdit& edit : state.edits.cells) {
        insist(map.grid.cell_at(edit.point).has_value(), "cells");
    }
}

} // namespace

void audit_frame(const Content& content, const Frame& frame) {
    const Activity& activity = content.activities[frame.activity];
    insist(frame.stage < activity.stages.size() &&
               (!frame.flags.has(FrameFlag::interrupt) || frame.flags.has(FrameFlag::reacting) || activity.interrupt),
           "activities");
}

void audit_state(const Content& content, const nav::Navigator& navigator, const State& state) {
    const Map& map = navigator.map();
    const Manifest manifest = manifest_of(content, map);
    const std::size_t cold_rows = state.cold_rows.free_positions.size();
    insist(state.cold_rows.paused.values.size() == cold_rows * state.cold_rows.paused.width &&
               state.cold_rows.batches.values.size() == cold_rows * state.cold_rows.batches.width,
           "sizes of tables");
    audit_values(manifest, state);
    audit_links(content.modules, manifest, state);
    for (const PersonId id : state.people.ids()) {
        audit_whereabouts(navigator, state, id);
        if (const Person& person = state.people[id]; person.top.activity) {
            each_frame(state, id,
                       [&content](const Frame& frame, const deeds::Batch& /*batch*/) { audit_frame(content, frame); });
            // A verb that has no `check` only ever walks, or waits in line at the end of the walk.
            insist(person.flags.has(PersonFlag::walking) || seat_of(state, id).name == Seat::awaited ||
                       content.activities[person.top.activity].stages[person.top.stage].verb->check != nullptr,
                   "activities");
        }
    }
    for (const SuspendedFrame& each : state.orders.suspended) {
        audit_frame(content, each.frame);
    }
    for (const MoveTarget& move_target : state.move_targets) {
        const Person& person = state.people[move_target.person];
        audit_nav_point(move_target.nav_point);
        insist(person.at.is_move_target() &&
                   (person.top.activity ? content.activities[person.top.activity].stages[person.top.stage].walks()
                                        : person.flags.has(PersonFlag::ordered)),
               "trips");
    }
    audit_backlog(state);
    audit_slots(map, state);
    audit_asking(content, state);
    audit_surroundings(content, map, state);
    call_modules(content.modules, &Module::audit_with_content, content, navigator, state);
}

void audit_location(const Map& map, Location location) {
    if (location.y == Location::on_slot && location.place && map.admissions[location.place].bounded) {
        const std::vector<Slot>& slots = map.fitting_of(location.place).slots;
        insist(location.x < slots.size() && slots[location.x].offset, "positions");
    }
}

} // namespace populace::save

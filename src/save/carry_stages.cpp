// When a save is loaded into changed content, this puts each person back into their stage, which is a walk or a stay
// (time spent in one place). It restores their slot, their goal, and any request, which is a question that waits for
// the game's answer. `was` is a person's row in the save, and `id` is their present row. A frame is one activity on a
// person's stack. `carry.note` counts a loss for the report of repairs.

#include "core/text.hpp"
#include "features/bodies/queries.hpp"
#include "model/module.hpp"
#include "save/carry_steps.hpp"
#include "sim/movement.hpp"
#include "sim/requests.hpp"
#include "sim/stage_runner.hpp"

namespace populace::save {
namespace {

/// Returns the slot that the person should take back, or nothing if no slot has that name any more. If their own slot
/// has gone or is taken, the result has only the name. `frame` is already translated to the present content.
std::optional<Seat> seat_for(const CarryOver& carry, PersonId was, const Frame& frame) {
    if (!frame.place) {
        return Seat{};
    }
    const Map& map = carry.map;
    const Seat saved = seat_of(carry.old, was);
    if (saved.name == Seat::awaited) {
        return carry.content.has_queues ? std::optional(Seat{Seat::awaited}) : std::nullopt;
    }
    // A save of format 1 does not name its slots, but the stage does.
    const std::optional<std::size_t> name = saved.name < carry.manifest.slot_names.size()
                                                ? position_of(carry.manifest.slot_names[saved.name], map.slot_names)
                                                : carry.content.activities[frame.activity].stages[frame.stage].slot;
    if (!name) {
        return std::nullopt;
    }
    Seat seat{static_cast<SlotName>(*name)};
    const std::optional<std::size_t> slot =
        saved.slot != Seat::none ? carry.match.slot(carry.old.people[was].top.place, saved.slot) : std::nullopt;
    if (slot && map.fitting_of(frame.place).slots[*slot].name == seat.name &&
        !carry.state.seating.holders[map.first_slots[frame.place.index] + *slot]) {
        seat.slot = static_cast<std::uint16_t>(*slot);
    }
    return seat;
}

/// Returns the present goal of the person's saved walk, or nothing if its place or area has gone. A goal outside any
/// place is also added to `State::move_targets`.
std::optional<Location> goal_for(CarryOver& carry, PersonId was, PersonId id) {
    const Location goal = carry.old.people[was].at;
    if (goal.place) {
        return carry.location_for(goal);
    }
    const MoveTarget* move_target = row_of(carry.old.move_targets, was);
    const AreaId area = move_target != nullptr ? carry.match.area(move_target->nav_point.area) : AreaId{};
    if (!area) {
        return std::nullopt;
    }
    insert_row(carry.state.move_targets, {id, carry.navigator.surface().snap(move_target->nav_point.point, area)});
    return goal;
}

} // namespace

/// Restores the person's stay or walk. `frame` is their top frame, in the present content. Returns false, with the
/// person in no stage, if they cannot go on.
bool carry_stage(CarryOver& carry, Simulation& sim, PersonId was, PersonId id, const Frame& frame) {
    const Person& before = carry.old.people[was];
    const bool walking = before.flags.has(PersonFlag::walking);
    const std::optional<Seat> seat = seat_for(carry, was, frame);
    const std::optional<Location> goal = walking && seat ? goal_for(carry, was, id) : std::nullopt;
    if (!seat || (walking && !goal)) {
        return false;
    }
    // The game may be about to answer, so the request that the stage waits for keeps its id.
    const Request* task = task_of(carry.old, was);
    const bool same_form =
        carry.state.people[id].flags.has(PersonFlag::embodied) == before.flags.has(PersonFlag::embodied);
    const std::optional<Request> request = task != nullptr && same_form ? request_for(carry, *task) : std::nullopt;
    if (request) {
        insert_row(carry.state.requests.rows, *request);
    }
    if (!carry.state.set_out.empty()) {
        carry.state.set_out[id] =
            carry.old.set_out.size() == carry.old.people.size() ? carry.old.set_out[was] : carry.state.now();
    }
    const bool lost_slot = seat_of(carry.old, was).slot != Seat::none && seat->slot == Seat::none;
    if (!sim.stages.restore(id, {frame, *seat, lost_slot, before.ends, before.play_wake, goal, carry.old.trips[was],
                                 before.exposure})) {
        if (request) {
            erase_row(carry.state.requests.rows, *task_of(carry.state, id));
        }
        if (const MoveTarget* move_target = row_of(carry.state.move_targets, id)) {
            erase_row(carry.state.move_targets, *move_target);
        }
        return false;
    }
    carry.note("requests are withdrawn, as what they were about has changed", task != nullptr && !request ? 1 : 0);
    carry.note("people had a slot that has gone, and have taken another", lost_slot ? 1 : 0);
    if (!walking) {
        carry.state.people[id].flags.set(PersonFlag::asking, before.flags.has(PersonFlag::asking));
    }
    call_modules(carry.content.modules, &Module::stage_carried, carry, sim, was, id);
    return true;
}

/// Notes the repairs for someone who cannot go on. A walker is put where their body is or, without one, as far along
/// the route as they had got. If the goal has gone too, they stay where they set out.
void stop_person(CarryOver& carry, Simulation& sim, PersonId was, PersonId id) {
    const Person& before = carry.old.people[was];
    Person& person = carry.state.people[id];
    if (task_of(carry.old, was) != nullptr) {
        carry.note("requests are withdrawn, as what they were about has ended");
    }
    carry.note("people had a slot that has gone, and have no other", carry.has_lost_slot(was) ? 1 : 0);
    if (!before.flags.has(PersonFlag::walking)) {
        return;
    }
    if (!before.top.activity) {
        carry.note("people could not finish their walk");
    }
    if (const bodies::Body* body = bodies::body_of(carry.state, id)) {
        sim.movement.put_at(id, carry.navigator.surface().snap(body->position, body->area));
        return;
    }
    const std::optional<Location> goal = carry.location_for(before.at);
    if (!goal) {
        return;
    }
    // Set the walk up again just long enough for `stop_on_the_way` to work out where the person is.
    carry.state.trips[id] = {person.at, carry.old.trips[was].departed, 0};
    person.at = *goal;
    person.play_wake = before.play_wake;
    person.flags.set(PersonFlag::walking);
    sim.movement.stop_on_the_way(id);
    person.flags.clear(PersonFlag::walking);
    person.play_wake = PlayTime::never();
    person.exposure = standing_exposure(carry.map, carry.state, id);
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
}

/// Translates a saved request. Returns nothing if someone or something that it is about has gone.
std::optional<Request> request_for(const CarryOver& carry, Request request) {
    request.person = carry.match.people[request.person];
    request.place = carry.match.place(request.place);
    bool whole = static_cast<bool>(request.person);
    if (goods::Transfer& transfer = request.transfer; request.kind == Request::Kind::transfer) {
        const std::optional<std::size_t> item = carry.match.items[transfer.item];
        transfer.item = static_cast<std::uint32_t>(item.value_or(0));
        transfer.from = carry.holder_for(transfer.from);
        transfer.to = carry.holder_for(transfer.to);
        whole = whole && item && transfer.from && transfer.to &&
                (transfer.kind != goods::Transfer::Kind::sale || carry.content.money);
    }
    return whole ? std::optional(request) : std::nullopt;
}

/// Copies the requests that no stage waits for. `carry_stage` copies the others along with their stages.
void carry_requests(CarryOver& carry) {
    carry.state.requests.last_id = carry.old.requests.last_id;
    carry.state.requests.owned = carry.old.requests.owned;
    for (const Request& was : carry.old.requests.rows) {
        const std::optional<Request> request = request_for(carry, was);
        if (!request) {
            carry.note("requests are withdrawn, as someone or something that they name has gone");
        } else if (was.task == 0) {
            insert_row(carry.state.requests.rows, *request);
        }
    }
}

} // namespace populace::save

// The game's direct changes to a running world, called from the C API: teleporting someone, setting a need, and storing
// user data. User data is one 64-bit number that the game may keep with a person, a place or a slot of a place. It
// lives in a sorted list that has no entry for a value of 0.

#include "features/host/commands.hpp"

#include "features/bodies/indoors.hpp"
#include "sim/activity_stack.hpp"
#include "sim/changes.hpp"
#include "sim/movement.hpp"
#include "sim/scheduler.hpp"
#include "sim/turns.hpp"

namespace populace::host {
namespace {

/// Returns the key of an entry: the person's serial number plus 1, the place's plus 1, and the slot. 0 means none.
std::array<std::uint32_t, 3> key_for(const State& state, Holder holder, std::uint32_t slot) {
    return {holder.person ? state.person_serials.number_of(holder.person) + 1 : 0,
            holder.place ? state.place_serials.number_of(holder.place) + 1 : 0, slot};
}

} // namespace

void teleport(Simulation& sim, PersonId id, const NavPoint& nav_point) {
    sim.turns.catch_up(id);
    // Take the person's activities off their stack, so that they can be resumed from the destination.
    std::vector<SuspendedFrame> frames;
    sim.stack.suspend(id, 0, frames);
    if (bodies::Body* body = bodies::find_body(sim.state.sight.bodies, id)) {
        bodies::leave_indoors(sim, *body);
        body->position = nav_point.point;
        body->area = nav_point.area;
        body->velocity = {};
    }
    sim.movement.put_at(id, nav_point);
    if (sim.body_lod) {
        // Offer a body at once if the destination is in sight, even in plain view.
        sim.body_lod->fill(id);
    }
    sim.stack.resume_suspended(id, frames, true);
    sim.turns.update_now(id);
}

void set_need(Simulation& sim, PersonId id, std::size_t need, double level) {
    sim.turns.catch_up(id);
    // Making the change through `changes` lets the rules and interrupts that read the need see it.
    sim.changes.change([&] {
        sim.changes.touch({id});
        sim.state.needs[id][need] = to_level(level);
    });
    sim.scheduler.wake_next_tick(id);
}

std::uint64_t user_data_of(const State& state, Holder holder, std::uint32_t slot) {
    const auto found = std::ranges::equal_range(state.user_data, key_for(state, holder, slot), {}, &UserData::key);
    return found.empty() ? 0 : found.front().value;
}

void set_user_data(State& state, Holder holder, std::uint32_t slot, std::uint64_t value) {
    const UserData entry{key_for(state, holder, slot), value};
    const auto found = std::ranges::equal_range(state.user_data, entry.key, {}, &UserData::key);
    const auto position = state.user_data.erase(found.begin(), found.end());
    if (value != 0) {
        state.user_data.insert(position, entry);
    }
}

void forget_user_data(State& state, Holder holder) {
    Array<UserData>& all = state.user_data;
    all.erase(std::ranges::lower_bound(all, key_for(state, holder, 0), {}, &UserData::key),
              std::ranges::upper_bound(all, key_for(state, holder, UINT32_MAX), {}, &UserData::key));
}

} // namespace populace::host

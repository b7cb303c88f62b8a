// The C API's functions that give, release and list orders. An order overrides a person's own choices, and has them
// hold still, go to a place, do an activity or follow someone. This file checks and converts the arguments, and the
// order system in `features/orders` does the work.

#include "features/orders/orders.hpp"

#include "api/handle.hpp"
#include "model/census.hpp"

using namespace populace;
using namespace populace::api;

namespace {

bool is_time(double time) { return time >= 0 && time <= limits::clock_days * day; }

/// Converts a game time in seconds, where 0 means never.
GameTime time_or_never(double time) { return time == 0 ? GameTime::never() : GameTime::at(static_cast<Seconds>(time)); }

/// Whether the order's values are in range, and it has the fields that its kind needs and none that it would ignore.
/// POPULACE_GO needs a place, POPULACE_DO may have one, and POPULACE_FOLLOW needs a leader other than the person.
bool is_sound(const populace_order_def& def) {
    const bool has_place = def.place.value != 0;
    const bool place_fits = def.kind == POPULACE_DO || has_place == (def.kind == POPULACE_GO);
    const bool leader_fits = (def.leader.value != 0) == (def.kind == POPULACE_FOLLOW) &&
                             (def.leader.value == 0 || def.leader.value != def.person.value);
    return def.kind >= POPULACE_HOLD && def.kind <= POPULACE_FOLLOW && place_fits && leader_fits && is_time(def.by) &&
           is_time(def.until) &&
           def.interrupts <= (orders::Order::by_needs | orders::Order::by_conditions | orders::Order::by_stimuli);
}

} // namespace

populace_status populace_give_order(populace_world* world, const populace_order_def* def, populace_order* order) {
    if (is_recording(world)) {
        return record("give_order", populace_give_order, world, def, order);
    }
    if (order != nullptr) {
        *order = {};
    }
    const populace_order_def known = has_size(def) ? receive(def) : populace_order_def{};
    return about_person(
        world, known.person, has_size(def) && is_sound(known), [&](world::World& in, PersonId id) -> populace_status {
            orders::Order given;
            given.person = id;
            given.kind = static_cast<orders::Order::Kind>(known.kind);
            given.interrupts = static_cast<std::uint8_t>(known.interrupts);
            given.priority = known.priority;
            given.place = inner(in, known.place);
            given.leader = inner(in, known.leader);
            given.by = time_or_never(known.by);
            given.until = time_or_never(known.until);
            const bool acts = known.kind == POPULACE_DO;
            if ((known.place.value != 0 && !given.place) || (known.leader.value != 0 && !given.leader) ||
                (acts && (known.activity < 0 || std::cmp_greater_equal(known.activity, in.content.named_activities)))) {
                return POPULACE_NOT_FOUND;
            }
            if (!is_alive(in.state, id) || (given.leader && !is_alive(in.state, given.leader))) {
                return POPULACE_REFUSED;
            }
            given.activity = acts ? ActivityId(static_cast<std::size_t>(known.activity)) : ActivityId{};
            const populace_order made{orders::give_order(in.simulation(), given)};
            if (order != nullptr) {
                *order = made;
            }
            return POPULACE_OK;
        });
}

populace_status populace_release_order(populace_world* world, populace_order order) {
    if (is_recording(world)) {
        return record("release_order", populace_release_order, world, order);
    }
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const bool found = order.value <= UINT32_MAX &&
                           orders::release_order(world->world->simulation(), static_cast<std::uint32_t>(order.value));
        return found ? POPULACE_OK : POPULACE_NOT_FOUND;
    });
}

populace_status populace_get_orders(populace_world* world, populace_person person, populace_array* orders) {
    if (world == nullptr || orders == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    world::World& in = *world->world;
    const PersonId id = inner(in, person);
    if (!id && person.value != 0) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&] {
        world->orders.clear();
        for (const orders::Order& order : id ? in.state.orders.of(id) : std::span(in.state.orders.rows)) {
            world->orders.push_back({{order.id},
                                     outer(in, order.person),
                                     static_cast<populace_order_kind>(order.kind),
                                     order.in_charge != 0});
        }
        *orders = array_of(world->orders);
        return POPULACE_OK;
    });
}

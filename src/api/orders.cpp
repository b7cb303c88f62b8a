// The C API's functions that give, release and list orders. An order overrides a person's own choices, and has them
// hold still, go to a place, do an activity or follow someone. This file checks and converts the arguments, and the
// order system in `features/orders` does the work.

#include "features/orders/orders.hpp"

#include "api/handle.hpp"
#include "model/census.hpp"
#include "sim/scheduler.hpp"

using namespace populace;
using namespace populace::api;

namespace {

bool is_time(double time) { return time >= 0 && time <= limits::clock_days * day; }

/// Converts a game time in seconds, where 0 means never.
GameTime time_or_never(double time) { return time == 0 ? GameTime::never() : GameTime::at(static_cast<Seconds>(time)); }

/// Whether the order's values are in range, and it has the fields that its kind needs and none that it would ignore.
/// Those that go somewhere need a place, and POPULACE_DO may have one. Those that are about someone need a leader other
/// than the person, for whom a position can stand in as something to follow, chase or flee from.
bool is_sound(const populace_order_def& def) {
    const bool has_place = def.place.value != 0;
    const bool has_leader = def.leader.value != 0;
    const bool place_fits =
        def.kind == POPULACE_DO || has_place == (def.kind == POPULACE_GO || def.kind == POPULACE_ESCORT);
    const bool may_have_point = def.kind == POPULACE_FOLLOW || def.kind == POPULACE_CHASE || def.kind == POPULACE_FLEE;
    const bool leader_fits = def.has_position ? may_have_point && !has_leader && inner(def.position)
                                              : has_leader == (def.kind >= POPULACE_FOLLOW) &&
                                                    (!has_leader || def.leader.value != def.person.value);
    const bool numbers_fit = is_time(def.by) && is_time(def.until) && def.distance >= 0 && def.distance <= 10'000 &&
                             (def.pace == 0 || (def.pace >= 0.1F && def.pace <= 10));
    return def.kind >= POPULACE_HOLD && def.kind <= POPULACE_TALK && place_fits && leader_fits && numbers_fit &&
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
            given.point = known.has_position ? *inner(known.position) : Point{};
            given.area = known.has_position ? area_named(in, known.area) : outdoors;
            given.distance = known.distance + 0.0F;
            given.pace = known.pace + 0.0F;
            const bool acts = known.kind == POPULACE_DO;
            if (!given.area || (known.place.value != 0 && !given.place) || (known.leader.value != 0 && !given.leader) ||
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

populace_status populace_aim_order(populace_world* world, populace_order order, populace_point position,
                                   const char* area) {
    if (is_recording(world)) {
        return record("aim_order", populace_aim_order, world, order, position, area);
    }
    return explained(world, [&](world::World& in) {
        demand(inner(position).has_value(), "a position must be within 1000000 m of 0");
        const AreaId within = require_area(in, area);
        std::vector<orders::Order>& rows = in.state.orders.rows;
        const auto found = std::ranges::find(rows, order.value, &orders::Order::id);
        if (found == rows.end() || found->is_quiet != 0) {
            throw Problem{POPULACE_NOT_FOUND, cat("order ", order.value, " has ended, or was never given")};
        }
        using enum orders::Order::Kind;
        demand(!found->leader && (found->kind == follow || found->kind == chase || found->kind == flee),
               "that order has no position to move");
        found->point = *inner(position);
        found->area = within;
        in.simulation().scheduler.wake_next_tick(found->person);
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
            if (order.is_quiet != 0) {
                continue;
            }
            world->orders.push_back({{order.id},
                                     outer(in, order.person),
                                     static_cast<populace_order_kind>(order.kind),
                                     order.in_charge != 0});
        }
        *orders = array_of(world->orders);
        return POPULACE_OK;
    });
}

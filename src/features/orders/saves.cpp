// The orders feature's part of a save: the audit that refuses a damaged one, and the carrying of orders (the game's
// commands to people) into changed content. The frames (activities) that an order has displaced are suspended under an
// owner, which is an order's id or 0 for the person's own life. Each owner's frames are kept or dropped as a whole.
// `was` is a person or an order of the save.

#include "features/orders/module.hpp"
#include "model/census.hpp"
#include "save/audit.hpp"
#include "save/carry_steps.hpp"

namespace populace::orders {
namespace {

void audit_record(const State& state, const Order& order) {
    // An `act` order may lack its activity only if it is about to end, as it is after a change of content has removed
    // that activity.
    insist(save::within(order.id, 1U, state.orders.last_id) && order.in_charge <= 1 && order.area &&
               order.observer <= limits::observers && save::within(order.pace, 0.0F, 10.0F) && order.distance >= 0 &&
               (order.kind != Order::Kind::escort || (order.place && order.leader) || order.until <= state.now()) &&
               (order.kind != Order::Kind::act || order.activity || order.until <= state.now()),
           "orders");
}

} // namespace

void audit(const save::Manifest& /*manifest*/, const State& state) {
    insist(save::is_by_person(state.orders.rows, false), "order of rows");
    const Orders& orders = state.orders;
    std::vector<std::uint32_t> ids;
    for (const Order& order : orders.rows) {
        audit_record(state, order);
        insist((is_alive(state, order.person) || order.kind == Order::Kind::play) &&
                   (order.in_charge == 0 || (state.people[order.person].flags.has(PersonFlag::ordered) &&
                                             orders.in_charge_of(order.person) == &order)),
               "orders");
        ids.push_back(order.id);
    }
    insist(save::are_distinct(ids) && orders.last_id < save::max_serial &&
               (orders.last_id > 0 || save::count_flagged(state, PersonFlag::ordered) == 0),
           "orders");
    // Frames are suspended only for a living person under orders, never for the order in charge, and each owner's must
    // fit on a stack.
    std::map<std::pair<PersonId, std::uint32_t>, std::size_t> depths;
    for (const SuspendedFrame& each : orders.suspended) {
        const Order* in_charge = orders.in_charge_of(each.person);
        insist(state.people[each.person].flags.has(PersonFlag::ordered) && is_alive(state, each.person) &&
                   each.owner <= orders.last_id && (in_charge == nullptr || in_charge->id != each.owner) &&
                   depths[{each.person, each.owner}]++ <=
                       save::saved_cold_row(state, state.cold_rows.paused, each.person).size(),
               "orders");
    }
}

void carry_over(save::CarryOver& carry) {
    for (const PersonId was : carry.old.people.ids()) {
        if (const PersonId id = carry.match.people[was]) {
            carry.state.people[id].flags.set(PersonFlag::ordered, carry.old.people[was].flags.has(PersonFlag::ordered));
        }
    }
    carry.state.orders.last_id = carry.old.orders.last_id;
    for (const Order& was : carry.old.orders.rows) {
        Order order = was;
        order.person = carry.match.people[was.person];
        order.leader = carry.match.person(was.leader);
        order.place = carry.match.place(was.place);
        order.activity = carry.match.base(was.activity);
        const AreaId area = carry.match.area(was.area);
        order.area = area ? area : outdoors;
        if (!order.person || !area || (was.leader && !order.leader) || (was.place && !order.place) ||
            (was.activity && !order.activity)) {
            carry.report.repair(cat("order ", was.id, " has failed, as someone or something that it names has gone"));
            // The order ends at the next tick instead of here, so that the game can be listening for the event.
            order.status = Order::Status::waiting;
            order.until = carry.state.now();
        }
        if (order.person) {
            carry.state.orders.rows.push_back(order);
        }
    }
    std::ranges::stable_sort(carry.state.orders.rows, {}, &Order::person);
}

void carry_commitments(save::CarryOver& carry, PersonId was, PersonId id) {
    const auto theirs = std::ranges::equal_range(carry.old.orders.suspended, was, {}, &SuspendedFrame::person);
    for (auto first = theirs.begin(); first != theirs.end();) {
        const auto last =
            std::find_if(first, theirs.end(), [&](const SuspendedFrame& each) { return each.owner != first->owner; });
        if (const std::optional<std::vector<SuspendedFrame>> frames = save::frames_for(carry, was, id, {first, last})) {
            carry.state.orders.suspended.insert(carry.state.orders.suspended.end(), frames->begin(), frames->end());
            save::announce_frames(carry, was, id, {first, last}, true);
        } else {
            carry.dropped.emplace(was, first->owner);
        }
        first = last;
    }
}

void carry_links(save::CarryOver& carry, Simulation& /*sim*/) {
    std::ranges::stable_sort(carry.state.orders.suspended, {}, &SuspendedFrame::person);
}

} // namespace populace::orders

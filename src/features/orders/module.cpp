#include "features/orders/module.hpp"

#include "features/orders/orders.hpp"

/// This feature's hooks. Those that are not defined here are declared in module.hpp.
namespace populace::orders {
namespace {

void life_ending(Simulation& sim, PersonId id) {
    fail_orders(sim, [id](const Order& order) { return order.person == id || order.leader == id; });
    sim.state.people[id].flags.clear(PersonFlag::ordered);
}

void place_removed(Simulation& sim, PlaceId place) {
    fail_orders(sim, [place](const Order& order) { return order.place == place; });
}

} // namespace

constexpr Module module{
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .activities_aborted = activities_aborted,
    .life_ending = life_ending,
    .person_removed = nullptr,
    .place_removed = place_removed,
    .ground_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
    .carry_commitments = carry_commitments,
    .carry_links = carry_links,
};

} // namespace populace::orders

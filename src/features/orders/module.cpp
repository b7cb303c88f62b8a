// Registers the orders feature, which carries out the game's commands to people. The two hooks here fail the orders
// that name a person who dies or is removed, or a place that is removed. module.hpp declares the other hooks.

#include "features/orders/module.hpp"

#include "features/orders/orders.hpp"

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
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
    .carry_commitments = carry_commitments,
    .carry_links = carry_links,
};

} // namespace populace::orders

// Registers the orders feature, which carries out the game's commands to people. The two hooks here fail the orders
// that name a person who dies or is removed, or a place that is removed. module.hpp declares the other hooks.

#include "features/orders/module.hpp"

#include "features/orders/orders.hpp"
#include "model/names.hpp"

namespace populace::orders {
namespace {

constexpr std::array<std::string_view, 1> stay_keys{"detains"};

double is_a_player(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return truth(facts.state->orders.is_player(subject.person));
}

void add_names(const Content& /*content*/, Vocabulary& vocabulary) {
    add_name(vocabulary, person_scopes, "player", {read_fact_of<is_a_player>, Type::condition});
}

/// A player who dies is still one, for when they are revived.
void life_ending(Simulation& sim, PersonId id) {
    fail_orders(sim, [id](const Order& order) {
        return (order.person == id && order.kind != Order::Kind::play) || order.leader == id;
    });
    for (Order& order : sim.state.orders.of(id)) {
        order.in_charge = 0;
    }
    sim.state.people[id].flags.clear(PersonFlag::ordered);
}

void person_removed(Simulation& sim, PersonId id) {
    fail_orders(sim, [id](const Order& order) { return order.person == id; });
}

void place_removed(Simulation& sim, PlaceId place) {
    fail_orders(sim, [place](const Order& order) { return order.place == place; });
}

} // namespace

constexpr Module module{
    .add_names = add_names,
    .stay_keys = stay_keys,
    .read_stay_keys = read_stay_keys,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .activities_aborted = activities_aborted,
    .life_ending = life_ending,
    .person_removed = person_removed,
    .place_removed = place_removed,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
    .carry_commitments = carry_commitments,
    .carry_links = carry_links,
};

} // namespace populace::orders

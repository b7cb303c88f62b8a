// Records crimes and their punishment. Rows that have lapsed are dropped whenever one is added.

#include "features/crime/offences.hpp"

#include "features/crime/queries.hpp"
#include "features/orders/orders.hpp"
#include "sim/changes.hpp"
#include "sim/scheduler.hpp"

namespace populace::crime {

void note_witness(Simulation& sim, const senses::Stimulus& stimulus) {
    Array<Offence>& all = sim.state.crimes.offences;
    const auto is_same_crime = [&](const Offence& each) {
        return each.person == stimulus.source && each.kind == stimulus.kind;
    };
    const auto is_known = [&](const Offence& each) { return is_same_crime(each) && each.time >= stimulus.time; };
    if (sim.content.stimuli[stimulus.kind].wanted == 0 ||
        std::ranges::any_of(rows_of(all, stimulus.source), is_known)) {
        return;
    }
    sim.changes.change([&] {
        sim.changes.touch({stimulus.source});
        std::erase_if(all, [&](const Offence& each) {
            return is_same_crime(each) || sim.state.now() - each.time >= sim.content.stimuli[each.kind].wanted;
        });
        insert_row(all, {stimulus.source, stimulus.kind, stimulus.time});
    });
    sim.scheduler.wake_next_tick(stimulus.source);
}

void add_loot(Simulation& sim, std::size_t kind, Loot loot) {
    Array<Loot>& all = sim.state.crimes.loot;
    loot.until = sim.state.now() + sim.content.stimuli[kind].wanted;
    std::erase_if(all, [&](const Loot& each) {
        const bool is_alike = each.person == loot.person && each.item == loot.item && each.from == loot.from;
        if (is_alike && each.until > sim.state.now()) {
            loot.count += std::min(each.count, goods::most_count - loot.count);
        }
        return is_alike || each.until <= sim.state.now();
    });
    insert_row(all, loot);
}

void close_offences(Simulation& sim, PersonId id) {
    sim.changes.change([&] {
        sim.changes.touch({id});
        for (Offence& offence : rows_of(sim.state.crimes.offences, id)) {
            offence.is_paid = 1;
        }
    });
    sim.scheduler.wake_next_tick(id);
}

void jail(Simulation& sim, PersonId id, PlaceId place, Seconds sentence, PersonId by) {
    orders::Order order;
    order.person = id;
    order.kind = orders::Order::Kind::jail;
    order.place = place;
    order.until = sim.state.now() + sentence;
    Event event{EventKind::jailed, sim.state.now(), id, {}, place, by, 0, static_cast<double>(sentence)};
    event.ticket = orders::give_order(sim, order);
    sim.events.raise(event);
}

} // namespace populace::crime

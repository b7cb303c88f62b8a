// Moves people between homes and villages. A family is found through the ties of the one who moves, which keep kin
// before anyone else.
#include "features/society/homes.hpp"

#include "features/society/memory.hpp"
#include "features/society/queries.hpp"
#include "features/society/ties.hpp"
#include "sim/changes.hpp"
#include "sim/population.hpp"
#include "sim/scheduler.hpp"

namespace populace::society {
namespace {

void rehouse(Simulation& sim, PersonId id, PlaceId home, bool householder, PlaceId village) {
    sim.population.rehouse(id, [&] { move_in(sim.content, sim.state, id, home, householder, village); });
}

void move_if_there_is_room(Simulation& sim, PersonId id, PlaceId home, bool householder) {
    if (id && (sim.state.people[id].home == home || spare_beds(sim.map, sim.state, home) >= 1)) {
        rehouse(sim, id, home, householder, sim.map.villages.of(home));
    }
}

/// Calls `visit` for each of the person's living children who has that home, which may be none, and holds no home.
void each_child_at(const State& state, PersonId id, PlaceId home, const auto& visit) {
    for (const Tie& tie : state.society.ties[id]) {
        const PersonId other = living(state, tie.who);
        if (other && is_parent(state, id, other) && state.people[other].home == home &&
            state.society.lives[other].householder == 0) {
            visit(other);
        }
    }
}

} // namespace

void claim_home(Simulation& sim, PersonId id, PlaceId home) {
    const State& state = sim.state;
    const PersonId spouse = living(state, state.society.lives[id].spouse);
    for (const PersonId parent : {id, spouse}) {
        const PlaceId before = parent ? state.people[parent].home : PlaceId{};
        move_if_there_is_room(sim, parent, home, true);
        if (!parent || state.people[parent].home != home) {
            return;
        }
        each_child_at(state, parent, before, [&](PersonId child) {
            // The last bed is kept for the spouse.
            const bool is_awaited = spouse && state.people[spouse].home != home;
            if (!living(state, state.society.lives[child].spouse) &&
                spare_beds(sim.map, state, home) >= (is_awaited ? 2 : 1)) {
                move_if_there_is_room(sim, child, home, false);
            }
        });
        pass_on_home(sim, parent, before);
        spread_word(sim.content, sim.map, sim.state, parent, home, false);
    }
}

void join_village(Simulation& sim, PersonId id, PlaceId village) {
    const State& state = sim.state;
    for (const PersonId parent : {id, living(state, state.society.lives[id].spouse)}) {
        if (!parent || !village || !is_villager(sim.content, state, parent) || village_of(state, parent) == village) {
            continue;
        }
        const PlaceId before = state.people[parent].home;
        const auto move = [&](PersonId each) {
            rehouse(sim, each, {}, false, village);
            learn_of(sim.content, sim.map, sim.state, each, village);
        };
        move(parent);
        each_child_at(state, parent, before, [&](PersonId child) {
            if (sim.content.archetypes[state.people[child].archetype].character.becomes) {
                move(child);
            }
        });
        pass_on_home(sim, parent, before);
    }
}

void pass_on_home(Simulation& sim, PersonId id, PlaceId home) {
    const Society& society = sim.state.society;
    if (!home || society.households[home].householders > 0 || society.households[home].residents == 0) {
        return;
    }
    PersonId heir;
    each_child_at(sim.state, id, home, [&](PersonId child) {
        heir = !heir || society.lives[child].born < society.lives[heir].born ? child : heir;
    });
    if (heir) {
        move_in(sim.content, sim.state, heir, home, true, {});
        sim.scheduler.wake_next_tick(heir);
    }
}

void take_up_plot(Simulation& sim, PersonId id, PlaceId plot, const sites::Order& order) {
    learn_of(sim.content, sim.map, sim.state, id, plot);
    if (order.claims_home == 0) {
        spread_word(sim.content, sim.map, sim.state, id, plot, true);
    }
    if (order.claims_village != 0) {
        join_village(sim, id, sim.map.villages.of(plot));
    }
    if (order.claims_home != 0) {
        claim_home(sim, id, plot);
    }
}

} // namespace populace::society

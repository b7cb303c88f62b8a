// Carries out life events: births, comings of age and burials. They add, change and remove rows of people, which is not
// safe during a person's turn, so they are queued by time and run at the end of a tick. Only so many run in one tick.
// Each is checked again as it runs, since the world may have changed since it was queued.

#include "features/ageing/module.hpp"
#include "features/deaths/burials.hpp"
#include "features/households/membership.hpp"
#include "features/society/endowment.hpp"
#include "features/society/queries.hpp"
#include "features/society/ties.hpp"
#include "model/census.hpp"
#include "sim/population.hpp"
#include "sim/system.hpp"

namespace populace::ageing {
namespace {

/// Adds the child to the home of the person who bears it. Nobody is born if that person is dead, if the home is
/// missing, unbuilt or full, or if the world has no room for more people.
void give_birth(Simulation& sim, const society::LifeEvent& birth) {
    const PersonId bearer = society::living(sim.state, birth.who);
    const PlaceId home = bearer ? sim.state.people[bearer].home : PlaceId{};
    if (!home || society::progress_at(sim.content, sim.state, home) < 1 ||
        society::spare_beds(sim.map, sim.state, home) < 1 ||
        (sim.state.census.vacant.empty() && sim.state.people.size() >= limits::people)) {
        return;
    }
    std::array parents{bearer, society::present(sim.state, birth.other)};
    // The parents are listed with the mother first.
    if (sim.state.society.lives[bearer].female == 0) {
        std::swap(parents[0], parents[1]);
    }
    const PersonId child = sim.population.add_person({birth.archetype, home, {}});
    households::join_parent(sim, child, bearer, society::living(sim.state, birth.other));
    society::descend_from(sim.content, sim.state, child, parents);
    sim.events.raise({EventKind::born, sim.state.now(), child, {}, home, parents[0] ? parents[0] : bearer});
}

/// Adds someone who has no parents, and has the place as their home, if it has a bed for them.
void bring_newcomer(Simulation& sim, const society::LifeEvent& birth) {
    if (!sim.map.admissions[birth.home].gone && society::spare_beds(sim.map, sim.state, birth.home) >= 1 &&
        (!sim.state.census.vacant.empty() || sim.state.people.size() < limits::people)) {
        const PersonId id = sim.population.add_person({birth.archetype, birth.home, {}});
        sim.events.raise({EventKind::born, sim.state.now(), id, {}, birth.home});
    }
}

/// Moves the person into their next entry. If that is their last, they take over their parents' grudges.
void grow_up(Simulation& sim, PersonId id, ArchetypeId next) {
    sim.population.change_person(id, {next});
    sim.state.society.lives[id].review = sim.state.now();
    for (const society::Known known : sim.state.society.lives[id].parents) {
        if (const PersonId parent = society::living(sim.state, known);
            parent && !sim.content.archetypes[next].character.becomes) {
            society::hand_down_grudges(sim.content, sim.state, parent, id);
        }
    }
}

void run_life_events(Simulation& sim) {
    Array<society::LifeEvent>& life_events = sim.state.society.life_events;
    const std::size_t budget = limits::per_tick(sim.state.people.size());
    std::size_t done = 0;
    while (done < std::min(life_events.size(), budget) && life_events[done].time <= sim.state.now()) {
        const society::LifeEvent life_event = life_events[done++];
        const PersonId id = society::present(sim.state, life_event.who);
        if (life_event.home) {
            bring_newcomer(sim, life_event);
        }
        if (!id) {
            continue;
        }
        const society::Character& character = sim.content.archetypes[sim.state.people[id].archetype].character;
        if (life_event.kind == society::LifeEvent::Kind::birth) {
            give_birth(sim, life_event);
        } else if (life_event.kind == society::LifeEvent::Kind::coming_of_age && is_alive(sim.state, id) &&
                   character.becomes) {
            grow_up(sim, id, character.becomes);
        } else if (life_event.kind == society::LifeEvent::Kind::burial && !is_alive(sim.state, id) &&
                   !is_away(sim.state, id) &&
                   row_of(sim.state.census.individuals, id)->died + character.remains <= sim.state.now()) {
            deaths::bury(sim, id);
            sim.population.remove_person(id);
        }
    }
    life_events.erase(life_events.begin(), life_events.begin() + static_cast<std::ptrdiff_t>(done));
}

class LifeEvents final : public System {
public:
    explicit LifeEvents(Simulation& sim) : sim_(sim) {}

    Position position() const override { return Position::last; }
    GameTime next_tick() const override {
        const Array<society::LifeEvent>& life_events = sim_.state.society.life_events;
        return life_events.empty() ? GameTime::never() : std::max(life_events.front().time, sim_.state.now() + 1);
    }
    void tick() override { run_life_events(sim_); }

private:
    Simulation& sim_;
};

} // namespace

void add_life_events(Simulation& sim) { sim.systems.make<LifeEvents>(sim); }

} // namespace populace::ageing

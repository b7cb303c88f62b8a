// Sees each body through to its burial. A body that lies raises its stimulus twice a game minute, so that whoever comes
// near finds it. Deeds and witnesses only mark its row, and the `Burials` system acts on that as the tick ends.

#include "features/deaths/burials.hpp"

#include "features/deaths/module.hpp"
#include "features/deaths/queries.hpp"
#include "features/deeds/deal.hpp"
#include "features/households/queries.hpp"
#include "features/scenes/queries.hpp"
#include "features/senses/emit.hpp"
#include "features/society/queries.hpp"
#include "generate/population.hpp"
#include "model/census.hpp"
#include "sim/movement.hpp"
#include "sim/population.hpp"
#include "sim/scheduler.hpp"
#include "sim/system.hpp"
#include "sim/whereabouts.hpp"

namespace populace::deaths {
namespace {

constexpr Seconds signs_every = 30;
/// The most bodies that raise their stimulus at one time. The rest take their turns after them.
constexpr std::size_t most_signs = 32;

/// Returns who inherits the person's goods: their living spouse, else the eldest living child whom they knew, else the
/// first of their household, else their home.
Holder heir_of(const State& state, PersonId id) {
    const Table<PersonId, society::Life>& lives = state.society.lives;
    PersonId heir = lives.empty() ? PersonId{} : society::living(state, lives[id].spouse);
    for (const society::Tie& tie : heir ? std::span<const society::Tie>{} : state.society.ties[id]) {
        const PersonId other = society::living(state, tie.who);
        if (other && society::is_parent(state, id, other) && (!heir || lives[other].born < lives[heir].born)) {
            heir = other;
        }
    }
    households::each_member(state, id, [&heir](PersonId other) { heir = heir ? heir : other; });
    return heir ? Holder{heir} : Holder{{}, state.people[id].home};
}

/// Moves the person's goods to their heir, as far as the heir has room.
void bequeath(Simulation& sim, PersonId id) {
    const Holder heir = heir_of(sim.state, id);
    const deeds::Deeds none;
    deeds::Deal deal(sim, none, id, {}, heir.person);
    for (std::uint32_t item = 0; heir && item < sim.content.items.size(); ++item) {
        deal.complete({goods::Transfer::Kind::plain, item, goods::most_count, 0, {id}, heir});
    }
}

/// Brings in someone of the dead person's entry, who has their work and so their posts. If the entry has one name for
/// its people, the newcomer is a relative: they get a first name of their own and keep the rest.
void appoint_successor(Simulation& sim, PersonId id) {
    const Person dead = sim.state.people[id];
    const households::Settings& households = sim.content.households;
    if (!dead.work || dead.flags.has(PersonFlag::extra) || sim.state.orders.is_player(id) ||
        households::age_of(sim.state, id).value_or(households.adult_at) < households.adult_at ||
        (sim.state.census.vacant.empty() && sim.state.people.size() >= limits::people)) {
        return;
    }
    const PersonId successor = sim.population.add_person({dead.archetype, dead.home, dead.work});
    const Archetype& archetype = sim.content.archetypes[dead.archetype];
    if (!archetype.title.empty()) {
        const std::string drawn = households::generated_name(sim.content, sim.state, successor);
        const std::size_t space = archetype.title.find(' ');
        ensure_individual(sim.content, sim.state, successor).name =
            drawn.empty()
                ? "the new " + sim.content.roles[archetype.role.index]
                : drawn.substr(0, drawn.find(' ')) + archetype.title.substr(std::min(space, archetype.title.size()));
    }
}

class Burials final : public System {
public:
    explicit Burials(Simulation& sim) : sim_(sim), state_(sim.state), unburied_(sim.state.deaths.unburied) {}

    GameTime next_tick() const override {
        const GameTime now = state_.now();
        if (unburied_.empty()) {
            return GameTime::never();
        }
        return std::ranges::count(unburied_, Remains::Status::lying, &Remains::status) < std::ssize(unburied_)
                   ? now + 1
                   : now + (signs_every - (now.count % signs_every));
    }

    void tick() override {
        const GameTime now = state_.now();
        const bool is_due = now.count % signs_every == 0;
        for (std::size_t row = unburied_.size(); row-- > 0;) {
            Remains& each = unburied_[row];
            if (each.status == Remains::Status::carried &&
                (!each.bearer || scenes::partner_of(state_, each.bearer) != each.person)) {
                // A bearer who has been called away puts the body down where they are.
                const NavPoint spot = locate(sim_.view, each.bearer ? each.bearer : each.person);
                each = {each.person, Remains::Status::lying, 1};
                sim_.movement.put_at(each.person, spot);
            }
            const bool is_overdue = is_due && each.status == Remains::Status::lying &&
                                    now - time_of_death(each.person) >= sim_.content.deaths.buried_after;
            if (each.status == Remains::Status::interred || is_overdue) {
                bury(sim_, each.person);
            }
        }
        const std::size_t first = static_cast<std::size_t>(now.count / signs_every) * most_signs;
        for (std::size_t i = 0; is_due && i < std::min(most_signs, unburied_.size()); ++i) {
            show(unburied_[(first + i) % unburied_.size()]);
        }
    }

private:
    GameTime time_of_death(PersonId id) const { return row_of(state_.census.individuals, id)->died; }

    void show(const Remains& remains) {
        if (const std::optional<std::size_t> kind = sim_.content.deaths.stimulus;
            kind && sim_.body_lod && remains.status == Remains::Status::lying) {
            senses::Stimulus stimulus = senses::stimulus_from(sim_, *kind, {remains.person});
            stimulus.time = time_of_death(remains.person);
            senses::renew(sim_, stimulus);
        }
    }

    Simulation& sim_;
    State& state_;
    Array<Remains>& unburied_;
};

} // namespace

void bury(Simulation& sim, PersonId id) {
    State& state = sim.state;
    if (row_of(state.deaths.buried, id) != nullptr) {
        return;
    }
    PersonId bearer;
    if (const Remains* remains = row_of(state.deaths.unburied, id)) {
        bearer = remains->bearer;
        erase_row(state.deaths.unburied, *remains);
        insert_row(state.deaths.buried, {id, Remains::Status::buried, 1});
        state.vars.changed = 1;
    }
    const PersonId at_the_grave = bearer ? bearer : id;
    // The bearer may have set off already.
    const Person& digger = state.people[at_the_grave];
    const Location site = digger.flags.has(PersonFlag::walking) ? state.trips[at_the_grave].from : digger.at;
    Event event{EventKind::buried, state.now(), id, {}, site.place, bearer};
    const NavPoint grave = locate(sim.view, at_the_grave);
    event.position = grave.point;
    if (sim.content.deaths.used) {
        sim.movement.put_at(id, grave);
    }
    sim.events.raise(event);
    bequeath(sim, id);
    if (sim.content.deaths.successors) {
        appoint_successor(sim, id);
    }
}

void add_systems(Simulation& sim) {
    if (sim.content.deaths.used) {
        sim.systems.make<Burials>(sim);
    }
}

} // namespace populace::deaths

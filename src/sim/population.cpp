// Adds, changes, kills, revives and removes people while the world runs, for the game and for features such as ageing
// and extras. Each step calls a hook of every `Module`, so the kernel need not know which tables refer to a person. A
// dead person keeps their row and can be revived, while a removed person is gone for good. To "list" a person is to
// enter them in the rosters of residents and workers, and in the systems' own indexes.

#include "sim/population.hpp"

#include "core/assert.hpp"
#include "model/census.hpp"
#include "model/module.hpp"
#include "sim/activity_stack.hpp"
#include "sim/changes.hpp"
#include "sim/decision.hpp"
#include "sim/movement.hpp"
#include "sim/requests.hpp"
#include "sim/scheduler.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::inline sim {

PersonId Population::add_person(const generate::Newcomer& newcomer) {
    const PersonId id = generate::generate_newcomer(content, view.navigator, state, newcomer);
    enrol(id);
    if (sim.body_lod) {
        sim.body_lod->fill(id);
    }
    list_person(id);
    return id;
}

void Population::enrol(PersonId id) {
    sim.scheduler.add_person(id);
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
}

void Population::list_person(PersonId id) {
    sim.changes.presence_changed(state.people[id].home);
    residents.add(state.people[id].home, id);
    workers.add(state.people[id].work, id);
    sim.systems.call(&System::person_listed, id);
}

void Population::unlist_person(PersonId id) {
    sim.changes.presence_changed(state.people[id].home);
    residents.remove(state.people[id].home, id);
    workers.remove(state.people[id].work, id);
    sim.systems.call(&System::person_unlisted, id);
}

void Population::rebuild_rosters() {
    if (content.has_commitments) {
        residents = Roster(state, &Person::home);
        workers = Roster(state, &Person::work);
    }
}

void Population::mend_addresses(PersonId id) {
    Person& person = state.people[id];
    const auto [home, work] = generate::mended_addresses(content, map, state, id);
    if (home == person.home && work == person.work) {
        return;
    }
    // Those who have been removed and extras are on no list.
    const bool is_listed = !person.flags.has(PersonFlag::gone) && !person.flags.has(PersonFlag::extra);
    if (is_listed) {
        unlist_person(id);
    }
    const PlaceId before = std::exchange(person.home, home);
    person.work = work;
    if (home != before) {
        call_modules(content.modules, &Module::home_changed, state, id, before);
    }
    if (is_listed) {
        list_person(id);
    }
}

void Population::abort_everything(PersonId id) {
    sim.stack.abort_stack(id, {FailureCause::reset});
    call_modules(content.modules, &Module::activities_aborted, sim, id);
}

void Population::start_afresh(PersonId id) {
    sim.turns.catch_up(id);
    abort_everything(id);
    call_modules(content.modules, &Module::person_reset, sim, id);
    std::ranges::fill(state.counts[id], DailyCount{});
    state.cold_row(id).backoff = {};
    sim.decision_log.clear(id);
}

void Population::change_person(PersonId id, generate::Newcomer change) {
    unlist_person(id);
    call_modules(content.modules, &Module::person_changing, sim, id, change);
    apply_change(id, change);
    list_person(id);
}

/// Aborts the person's activities and applies the change, unless it would leave everything as it is.
void Population::apply_change(PersonId id, const generate::Newcomer& change) {
    Person& person = state.people[id];
    const bool converts = change.archetype != person.archetype;
    Individual& own = ensure_individual(content, state, id);
    if (converts || change.home) {
        own.own_home = 1;
    }
    if (converts || change.work) {
        own.own_work = 1;
    }
    if (!converts && change.home.value_or(person.home) == person.home &&
        change.work.value_or(person.work) == person.work) {
        return;
    }
    if (converts) {
        start_afresh(id);
    } else {
        sim.turns.catch_up(id);
        abort_everything(id);
    }
    person.archetype = change.archetype;
    if (const PlaceId before = std::exchange(person.home, change.home.value_or(person.home)); before != person.home) {
        call_modules(content.modules, &Module::home_changed, state, id, before);
    }
    person.work = change.work.value_or(person.work);
    sim.scheduler.wake_next_tick(id);
}

void Population::end_life(PersonId id) {
    POPULACE_ASSERT(is_alive(state, id));
    start_afresh(id);
    call_modules(content.modules, &Module::life_ending, sim, id);
    cancel_requests(
        sim, [id](const Request& request) { return request.person == id && request.kind == Request::Kind::death; });
    Person& person = state.people[id];
    sim.changes.presence_changed(person.home);
    sim.changes.change([&] {
        sim.changes.touch({id});
        person.flags.set(PersonFlag::dead);
    });
    ++state.census.absent;
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
}

void Population::kill(PersonId id, std::uint32_t cause) {
    end_life(id);
    Individual& own = ensure_individual(content, state, id);
    own.cause = cause;
    own.died = state.now();
    sim.raise(EventKind::died, id, cause);
    call_modules(content.modules, &Module::person_died, sim, id);
    sim.systems.call(&System::person_died, id);
}

void Population::revive(PersonId id) {
    resume_life(id);
    sim.raise(EventKind::revived, id);
}

void Population::send_away(PersonId id) {
    // The mark comes first, so that no rule sees them as dead.
    ensure_individual(content, state, id).away = 1;
    end_life(id);
}

void Population::bring_back(PersonId id) {
    resume_life(id);
    ensure_individual(content, state, id).away = 0;
    if (sim.body_lod) {
        sim.body_lod->moved(id);
    }
}

void Population::resume_life(PersonId id) {
    POPULACE_ASSERT(!is_alive(state, id));
    Person& person = state.people[id];
    sim.changes.change([&] {
        sim.changes.touch({id});
        person.flags.clear(PersonFlag::dead);
        --state.census.absent;
        generate::draw_needs(content, state, id, person.draws++);
        call_modules(content.modules, &Module::person_revived, sim, id);
    });
    sim.changes.presence_changed(person.home);
    sim.scheduler.wake_next_tick(id);
}

void Population::remove_person(PersonId id) {
    unlist_person(id);
    remove_unlisted(id);
}

void Population::remove_unlisted(PersonId id) {
    POPULACE_ASSERT(!state.people[id].flags.has(PersonFlag::gone));
    if (is_alive(state, id)) {
        end_life(id);
    }
    call_modules(content.modules, &Module::person_removed, sim, id);
    sim.movement.put_at(id, shown_at(view, id));
    Person& person = state.people[id];
    person.flags.set(PersonFlag::gone);
    person.home = person.work = {};
    events.forget(id);
    sim.decision_log.forget(id);
    // A person from the world files is identified by their row, so only the row of an added person is used again.
    if (id.index >= content.population) {
        erase_row(state.census.individuals, *row_of(state.census.individuals, id));
        state.census.vacant.push_back(id);
    } else {
        ensure_individual(content, state, id).name.clear();
    }
}

} // namespace populace::inline sim

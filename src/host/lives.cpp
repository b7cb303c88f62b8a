#include "host/lives.hpp"

#include "activity/requests.hpp"
#include "bodies/bodies.hpp"
#include "calls/orders.hpp"
#include "economy/deeds.hpp"
#include "economy/social_deeds.hpp"
#include "people/ties.hpp"
#include "scenes/groups.hpp"
#include "state/census.hpp"
#include "state/thing_index.hpp"

namespace populace {
namespace {

/// Leaves nothing that refers to their cohort's options.
void start_afresh(Executor& run, PersonId id) {
    run.catch_up(id);
    abort_everything(run, id);
    leave_group(run, id);
    State& state = run.state;
    std::ranges::fill(state.counts[id], DailyCount{});
    state.annex(id).backoff = {};
    if (!state.calls.empty()) {
        state.calls[id] = {{}, {}, {}, {}, state.calls[id].served, GameTime::never()};
    }
    if (!state.society.plans.empty()) {
        state.society.plans[id] = {};
    }
    run.forget_decisions(id);
}

void cancel_requests(Executor& run, const auto& doomed) {
    const Array<Request>& rows = run.state.requests.rows;
    for (std::size_t i = rows.size(); i-- > 0;) {
        if (doomed(rows[i])) {
            withdraw(run, rows[i], EventKind::request_cancelled);
        }
    }
}

void end_life(Executor& run, PersonId id) {
    start_afresh(run, id);
    fail_orders(run, [id](const Order& order) { return order.person == id || order.leader == id; });
    cancel_requests(
        run, [id](const Request& request) { return request.person == id && request.kind == Request::Kind::death; });
    Person& person = run.state.people[id];
    person.flags.clear(PersonFlag::ordered);
    count_in_household(run.state, id, -1);
    run.presence_changed(person.home);
    run.change([&] {
        run.touch({id});
        person.flags.set(PersonFlag::dead);
    });
    ++run.state.census.absent;
    if (run.lookout) {
        run.lookout->moved(id);
    }
}

/// Their row may be someone else's next.
void forget_stimuli_of(State& state, PersonId id) {
    const auto forget = [id](PersonId& source) { source = source == id ? PersonId{} : source; };
    if (const Notice* own = row_of(state.stimuli.notices, id)) {
        erase_row(state.stimuli.notices, *own);
    }
    for (Notice& notice : state.stimuli.notices) {
        forget(notice.last.source);
        forget(notice.cause.source);
    }
    std::ranges::for_each(state.stimuli.waiting, forget, &Stimulus::source);
    std::ranges::for_each(lately_dropped(state.things, state.clock.play), forget, &Thing::thrower);
    std::erase_if(state.stimuli.more_weariness, [id](const Stimuli::MoreWeariness& each) { return each.person == id; });
}

std::array<std::uint32_t, 3> key_for(const State& state, Holder holder, std::uint32_t slot) {
    return {holder.person ? state.person_serials.number_of(holder.person) + 1 : 0,
            holder.place ? state.place_serials.number_of(holder.place) + 1 : 0, slot};
}

} // namespace

void kill(Executor& run, PersonId id, std::uint32_t cause) {
    end_life(run, id);
    Individual& own = single_out(run.definitions, run.state, id);
    own.cause = cause;
    own.died = run.state.now();
    run.raise(EventKind::died, id, cause);
    // Those who age give up their row, or a world would fill with its dead.
    if (const Character& character = run.definitions.cohorts[run.state.people[id].cohort].character;
        character.span[1] > 0) {
        add_passage(run.state, {Passage::Kind::burial, own.died + character.remains, known_as(run.state, id)});
    }
}

void revive(Executor& run, PersonId id) {
    Person& person = run.state.people[id];
    run.change([&] {
        run.touch({id});
        person.flags.clear(PersonFlag::dead);
        count_in_household(run.state, id, 1);
        --run.state.census.absent;
        draw_needs(run.definitions, run.state, id, person.draws++);
        for (RuleMemory& memory : run.state.rules.people[id]) {
            memory.holds = 0;
            memory.owed = 0;
            memory.seen = run.state.rules.last_reading;
        }
    });
    run.presence_changed(person.home);
    run.raise(EventKind::revived, id);
    run.nudge(id);
}

void remove_person(Executor& run, PersonId id) {
    State& state = run.state;
    if (is_alive(state, id)) {
        end_life(run, id);
    }
    if (row_of(state.sight.bodies, id) != nullptr) {
        recall_body(run, id);
    }
    cancel_requests(run, [&run, id](const Request& request) {
        const bool involved = request.transfer.from.person == id || request.transfer.to.person == id;
        if (involved && request.task != 0) {
            run.nudge(request.person);
        }
        return involved || request.person == id;
    });
    lose_everything(run, {id});
    forget_keepsakes(state, {id});
    forget_stimuli_of(state, id);
    run.put_at(id, shown_at(run.view, id));
    Person& person = state.people[id];
    person.flags.set(PersonFlag::gone);
    person.home = person.work = {};
    run.forget(id);
    if (const Extra* extra = row_of(state.extras.rows, id)) {
        erase_row(state.extras.rows, *extra);
    }
    // Someone of the files is known by their row, so only a newcomer's is used again.
    if (id.index >= run.definitions.population) {
        erase_row(state.census.individuals, *row_of(state.census.individuals, id));
        state.census.vacant.push_back(id);
    } else {
        single_out(run.definitions, state, id).name.clear();
    }
}

void change_person(Executor& run, PersonId id, const Newcomer& change) {
    Person& person = run.state.people[id];
    const bool converts = change.cohort != person.cohort;
    Individual& own = single_out(run.definitions, run.state, id);
    own.own_home = converts || change.home ? 1 : own.own_home;
    own.own_work = converts || change.work ? 1 : own.own_work;
    if (!converts && change.home.value_or(person.home) == person.home &&
        change.work.value_or(person.work) == person.work) {
        return;
    }
    if (converts) {
        start_afresh(run, id);
    } else {
        run.catch_up(id);
        abort_everything(run, id);
    }
    person.cohort = change.cohort;
    count_in_household(run.state, id, -1);
    if (change.home.value_or(person.home) != person.home && !run.state.society.lives.empty()) {
        run.state.society.lives[id].householder = 0;
    }
    person.home = change.home.value_or(person.home);
    count_in_household(run.state, id, 1);
    person.work = change.work.value_or(person.work);
    run.nudge(id);
}

void teleport(Executor& run, PersonId id, const Spot& spot) {
    run.catch_up(id);
    std::vector<Shelved> frames;
    run.shelve(id, 0, frames);
    if (Body* body = row_of(run.state.sight.bodies, id)) {
        body->position = spot.point;
        body->area = spot.area;
        body->velocity = {};
    }
    run.put_at(id, spot);
    if (run.lookout) {
        run.lookout->fill(id);
    }
    run.unshelve(id, frames, true);
    run.attend_now(id);
}

void set_need(Executor& run, PersonId id, std::size_t need, double level) {
    run.catch_up(id);
    run.change([&] {
        run.touch({id});
        run.state.needs[id][need] = to_level(level);
    });
    run.nudge(id);
}

std::uint64_t keepsake_of(const State& state, Holder holder, std::uint32_t slot) {
    const auto found = std::ranges::equal_range(state.keepsakes, key_for(state, holder, slot), {}, &Keepsake::key);
    return found.empty() ? 0 : found.front().value;
}

void set_keepsake(State& state, Holder holder, std::uint32_t slot, std::uint64_t value) {
    const Keepsake keepsake{key_for(state, holder, slot), value};
    const auto found = std::ranges::equal_range(state.keepsakes, keepsake.key, {}, &Keepsake::key);
    const auto position = state.keepsakes.erase(found.begin(), found.end());
    if (value != 0) {
        state.keepsakes.insert(position, keepsake);
    }
}

void forget_keepsakes(State& state, Holder holder) {
    Array<Keepsake>& all = state.keepsakes;
    all.erase(std::ranges::lower_bound(all, key_for(state, holder, 0), {}, &Keepsake::key),
              std::ranges::upper_bound(all, key_for(state, holder, UINT32_MAX), {}, &Keepsake::key));
}

} // namespace populace

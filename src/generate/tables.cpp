#include "generate/tables.hpp"

#include "calls/calls.hpp"
#include "people/influences.hpp"
#include "rules/rules.hpp"
#include "state/thing_index.hpp"

namespace populace {
namespace {

std::size_t var_columns(const Definitions& definitions, Owner owner) {
    return definitions.var_columns[static_cast<std::size_t>(owner)];
}

/// So that what comes and goes in the middle of play seldom has to grow a table.
void make_room_for_play(const Definitions& definitions, State& state) {
    const std::size_t people = definitions.has_births ? state.people.capacity() : state.people.size();
    std::size_t sites = 0;
    for (const Script& script : definitions.scripts) {
        sites += definitions.map.places_of(script.at).size();
    }
    reserve_for_play(state.scenes.rows, definitions.has_scenes ? (people / 2) + sites : 0);
    state.scenes.plays.reserve(sites);
    state.scenes.dues.reserve(sites);
    state.scenes.spare_plays.reserve(sites);
    const std::size_t few = std::min<std::size_t>(people, 1024);
    state.stimuli.notices.reserve(definitions.stimuli.empty() ? 0 : few);
    state.stimuli.waiting.reserve(definitions.stimuli.empty() ? 0 : 1024);
    state.requests.rows.reserve(definitions.has_deaths ? few : 0);
    state.aims.reserve(definitions.stimuli.empty() && definitions.items.empty() && !definitions.society.used ? 0 : few);
    state.goods.hauls.reserve(definitions.items.empty() ? 0 : few);
    state.things.rows.reserve(definitions.items.empty() ? 0 : 256);
}

void size_society(const Definitions& definitions, Society& society, std::size_t people) {
    const SocietySettings& settings = definitions.society;
    const std::size_t memories = settings.kinds.size() * settings.places;
    society.lives.resize(people);
    society.ties.resize(people, people > 0 ? settings.people : 0);
    society.news.resize(people, people > 0 ? settings.news : 0);
    society.recollections.resize(people, memories);
    society.stocks.resize(people, memories * definitions.items.size());
    society.fogs.resize(settings.has_explorers ? people : 0);
    society.quarries.resize(people);
    society.plans.resize(people);
}

/// There is room for everyone to have one, so that lending never moves a table. What is not lent is never touched.
void size_annexes(const Definitions& definitions, Annexes& annexes, std::size_t people) {
    annexes.rows.resize(people);
    annexes.paused.width = definitions.paused_depth;
    annexes.batches.width = definitions.has_work ? definitions.paused_depth + 1 : 0;
    if (const std::size_t most = annexes.rows.capacity() + 1; annexes.spare.capacity() < most) {
        reserve_for_play(annexes.spare, most);
        reserve_for_play(annexes.strays, most);
        reserve_for_play(annexes.backoffs, most);
        reserve_for_play(annexes.paused.values, most * annexes.paused.width);
        reserve_for_play(annexes.batches.values, most * annexes.batches.width);
    }
    annexes.resize(std::max<std::size_t>(annexes.strays.size(), 1));
}

void size_for_people(const Definitions& definitions, State& state, std::size_t people) {
    if (Backlog& backlog = state.backlog; backlog.head + backlog.size > backlog.queue.size()) {
        // The ring wraps round, so its new room goes in front of its head.
        const std::size_t added = people - backlog.queue.size();
        backlog.queue.insert(backlog.queue.begin() + backlog.head, added, PersonId{});
        backlog.head += static_cast<std::uint32_t>(added);
    }
    state.backlog.queue.resize(people);
    state.people.resize(people);
    state.needs.resize(people, definitions.needs.size());
    state.counts.resize(people, definitions.counters);
    state.region_strengths.resize(people, definitions.regions.size());
    state.trips.resize(people);
    size_annexes(definitions, state.annexes, people);
    state.scenes.company.resize(definitions.has_scenes ? people : 0);
    state.goods.held.people.resize(people, definitions.items.size());
    state.vars.own.people.resize(people, var_columns(definitions, Owner::person));
    state.seating.seats.resize(definitions.map.has_named_slots() ? people : 0);
    state.set_out.resize(definitions.map.locked_doors.empty() ? 0 : people);
    state.calls.resize(definitions.has_calls ? people : 0);
    state.rules.people.resize(people, definitions.personal_rules);
    size_society(definitions, state.society, definitions.society.used ? people : 0);
}

/// How many more people there may come to be by births: as many as homes hold, and some who wait to be buried.
std::size_t room_for_births(const Definitions& definitions) {
    constexpr double most = 100'000;
    double beds = 0;
    for (const Place& place : definitions.has_births ? definitions.map.places : std::span<const Place>{}) {
        beds += place.residents > 1 ? place.residents : 0;
    }
    return static_cast<std::size_t>(std::min(beds * 1.25, most));
}

void make_room_for_births(State& state, std::size_t people) {
    state.census.individuals.reserve(people);
    state.census.vacant.reserve(people);
    state.person_serials.numbers.reserve(people);
    state.person_serials.rows.reserve(people);
    state.society.passages.reserve(people);
}

} // namespace

void size_tables(const Definitions& definitions, State& state) {
    size_for_people(definitions, state, std::size_t{definitions.population} + state.edits.added_rows);
    const Map& map = definitions.map;
    state.occupancy.resize(map.places.size());
    state.scenes.gatherings.resize(definitions.has_scenes ? map.places.size() : 0);
    state.goods.held.places.resize(map.places.size(), definitions.items.size());
    state.vars.own.places.resize(map.places.size(), var_columns(definitions, Owner::place));
    state.roles_at.resize(map.places.size(), definitions.counts_roles ? definitions.roles.size() : 0);
    state.society.households.resize(definitions.society.used ? map.places.size() : 0);
    state.society.standing.resize(map.has_footprints() ? map.places.size() : 0);
    state.seating.holders.resize(map.first_slots.empty() ? 0 : map.first_slots.back());
}

State empty_state(const Definitions& definitions, Edits edits) {
    State state;
    state.edits = std::move(edits);
    state.clock.set_scale(definitions.scale);
    state.clock.game_ns = definitions.start.count * Clock::ns_per_second;
    state.clock.now = definitions.start;
    state.environment.cycles.resize(definitions.climate.cycles.size());
    state.environment.vars.resize(var_columns(definitions, Owner::world));
    state.vars.world.resize(var_columns(definitions, Owner::world));
    state.tallies.resize(definitions.named_activities);
    state.goods.accounts.resize(definitions.items.size());
    size_history(definitions, state.history);
    state.sight.used = definitions.emits ? 1 : 0;
    const std::size_t newcomers =
        (definitions.spawning.kinds.empty() ? 0 : definitions.spawning.most) + room_for_births(definitions);
    const std::size_t most = definitions.population + state.edits.added_rows + newcomers;
    // This leaves room for them, so that no table is copied in the middle of play.
    size_for_people(definitions, state, most);
    make_room_for_births(state, definitions.society.used ? most : 0);
    size_tables(definitions, state);
    make_room_for_play(definitions, state);
    index_things(state.things, definitions.items.size());
    size_posts(definitions, {}, state);
    size_rules(definitions, {}, state.rules);
    return state;
}

} // namespace populace

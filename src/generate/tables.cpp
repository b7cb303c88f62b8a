// Sizes the tables of `State`, when a world is created or loaded and whenever it gains people or places. The kernel's
// tables are sized here, and each feature's module sizes its own through a hook. Room is reserved ahead for extras and
// births, so that a step need not allocate.

#include "generate/tables.hpp"

#include "model/module.hpp"

namespace populace::generate {
namespace {

/// Sizes the pool of cold rows, which hold rarely needed data and are lent to people on demand. Room is reserved for
/// everyone to have one, so that lending never moves a table. The memory of rows that are not lent is never touched.
void size_cold_rows(const Content& content, ColdRows& cold_rows, std::size_t people) {
    cold_rows.rows.resize(people);
    cold_rows.paused.width = content.paused_depth;
    cold_rows.batches.width = content.has_deeds ? content.paused_depth + 1 : 0;
    if (const std::size_t most = cold_rows.rows.capacity() + 1; cold_rows.spare.capacity() < most) {
        reserve_for_play(cold_rows.spare, most);
        reserve_for_play(cold_rows.free_positions, most);
        reserve_for_play(cold_rows.backoffs, most);
        reserve_for_play(cold_rows.paused.values, most * cold_rows.paused.width);
        reserve_for_play(cold_rows.batches.values, most * cold_rows.batches.width);
    }
    cold_rows.resize(std::max<std::size_t>(cold_rows.free_positions.size(), 1));
}

void size_for_people(const Content& content, const Map& map, State& state, std::size_t people) {
    if (Backlog& backlog = state.backlog; backlog.head + backlog.size > backlog.queue.size()) {
        // The backlog is a ring buffer that has wrapped round, so the added room must go just before its head.
        const std::size_t added = people - backlog.queue.size();
        backlog.queue.insert(backlog.queue.begin() + static_cast<std::ptrdiff_t>(backlog.head), added, PersonId{});
        backlog.head += static_cast<std::uint32_t>(added);
    }
    state.backlog.queue.resize(people);
    state.people.resize(people);
    state.needs.resize(people, content.needs.size());
    state.counts.resize(people, content.counters);
    state.region_strengths.resize(people, content.regions.size());
    state.trips.resize(people);
    size_cold_rows(content, state.cold_rows, people);
    state.seating.seats.resize(map.has_named_slots() || content.has_queues ? people : 0);
    state.set_out.resize(map.has_locks ? people : 0);
    call_modules(content.modules, &Module::size_people_tables, content, state, people);
}

/// Returns how many more rows births may need: as many as the homes hold, and a quarter more for the dead who wait to
/// be buried.
std::size_t room_for_births(const Content& content, const Map& map) {
    constexpr double most = 100'000;
    double beds = 0;
    for (const Place& place : content.has_births ? map.places : std::span<const Place>{}) {
        beds += place.residents > 1 ? place.residents : 0;
    }
    // Homes that are yet to be staked will hold at least the founders' children.
    beds += content.has_births && !content.sitings.empty() ? 3.0 * content.population : 0;
    return static_cast<std::size_t>(std::min(beds * 1.25, most));
}

} // namespace

void size_people_tables(const Content& content, const Map& map, State& state) {
    size_for_people(content, map, state, std::size_t{content.population} + state.edits.added_rows);
}

void size_place_tables(const Content& content, const Map& map, State& state) {
    const std::size_t known = state.occupancy.size();
    state.occupancy.resize(map.places.size());
    state.roles_at.resize(map.places.size(), content.counts_roles ? content.roles.size() : 0);
    state.seating.holders.resize(map.first_slots.empty() ? 0 : map.first_slots.back());
    call_modules(content.modules, &Module::size_place_tables, content, map, state, known);
}

std::size_t room_for_a_few(const Content& content, const State& state) {
    return std::min<std::size_t>(content.has_births ? state.people.capacity() : state.people.size(), 1024);
}

State empty_state(const Content& content, const Map& map, Edits edits) {
    State state;
    state.edits = std::move(edits);
    state.clock.set_scale(content.scale);
    state.clock.game_ns = content.start.count * Clock::ns_per_second;
    state.clock.now = content.start;
    state.environment.cycles.resize(content.climate.cycles.size());
    state.tallies.resize(content.named_activities);
    const std::size_t newcomers =
        (content.spawning.kinds.empty() ? 0 : content.spawning.most) + room_for_births(content, map);
    // Sizing for the newcomers first leaves room for them, so that no table is copied in the middle of play.
    size_for_people(content, map, state, content.population + state.edits.added_rows + newcomers);
    size_people_tables(content, map, state);
    size_place_tables(content, map, state);
    state.requests.rows.reserve(content.has_deaths ? room_for_a_few(content, state) : 0);
    const auto roams = [](const Activity& activity) { return std::ranges::any_of(activity.stages, &Stage::roams); };
    state.move_targets.reserve(std::ranges::any_of(content.activities, roams) ? room_for_a_few(content, state) : 0);
    call_modules(content.modules, &Module::prepare_state, content, map, state);
    return state;
}

} // namespace populace::generate

// Spreads the turns of a tick over worker threads, with the same result for any number of threads. `World::run_tick`
// calls `update_all` and then `choose_all`, and each works in rounds of three passes. First, workers take turns as
// speculations, which back up the person's own rows and write nothing else. Next, the main thread commits those in
// order of id, booking slots, timers and events. Last, it takes for real each turn that was not speculated, was
// abandoned or lost its slot. A cold row holds a person's rarely used data, and only the main thread can lend one.

#include "world/parallel_updater.hpp"

#include "choosers/choosers.hpp"
#include "features/households/queries.hpp"
#include "sim/decision.hpp"
#include "sim/kernel.hpp"
#include "sim/reservations.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"

#include <cstring>

namespace populace::world {
namespace {

/// Turns are speculated and committed this many at a time, which bounds the memory for undoing them.
constexpr std::size_t round_size = 1024;
/// The fewest turns for which another thread is worth using.
constexpr std::size_t worth_a_task = 12;

/// Calls `visit` with the bytes of each row that a speculative turn may write.
void each_own_row(State& state, PersonId id, const auto& visit) {
    const bool has_cold_row = state.people[id].flags.has(PersonFlag::has_cold_row);
    state.each_own_row(id, has_cold_row ? std::optional(state.cold_row_of(id)) : std::nullopt, [&visit](auto values) {
        if (!values.empty()) {
            visit(std::as_writable_bytes(values));
        }
    });
}

/// Returns the most bytes that `each_own_row` visits for one person, rounded up to whole cache lines.
std::size_t bytes_of_own_rows(State& state) {
    std::size_t bytes = 0;
    if (!state.people.empty()) {
        state.each_own_row(PersonId(0), ColdRows::blank, [&bytes](auto values) { bytes += values.size_bytes(); });
    }
    return (bytes + cache_line - 1) / cache_line * cache_line;
}

/// Prefetches the rows that nearly every turn reads.
void prefetch_rows(const State& state, PersonId id) {
    prefetch(&state.people[id]);
    prefetch_ends(state.needs[id]);
    prefetch_ends(state.counts[id]);
    prefetch(&state.trips[id]);
    if (!state.seating.seats.empty()) {
        prefetch(&state.seating.seats[id]);
    }
    if (!state.households.members.empty()) {
        prefetch(&state.households.members[id]);
        prefetch(&state.households.links[id]);
        prefetch(&state.households.involved[id.index / 64]);
    }
}

/// Prefetches the next link of the list of the person's household: with `step` 0 its head, with 1 its first member, and
/// so on.
void prefetch_household(const State& state, PersonId id, std::size_t step) {
    const households::Households& all = state.households;
    const std::uint32_t household = households::household_of(state, id);
    if (household == households::none) {
        return;
    }
    if (step == 0) {
        prefetch(&all.first_members[household]);
        prefetch(&all.rows[household]);
        return;
    }
    PersonId member = all.first_members[household];
    for (; step > 1 && member; --step) {
        member = all.links[member].next_member;
    }
    if (member && member != id) {
        prefetch(&all.links[member]);
        prefetch(&all.members[member]);
        prefetch(&state.people[member]);
    }
}

/// Prefetches the rows that exist only in a world with society, commitments, scenes or goods.
void prefetch_whole_life(const Content& content, const State& state, PersonId id) {
    const Person& person = state.people[id];
    if (!state.society.lives.empty()) {
        prefetch(&state.society.lives[id]);
    }
    if (!state.commitments.empty()) {
        prefetch_ends(std::span(&state.commitments[id], 1));
    }
    if (!state.scenes.company.empty()) {
        prefetch(&state.scenes.company[id]);
    }
    const auto deals = [](const Stage& stage) { return stage.stays() && !stage.is_plain_stay(); };
    if (!state.goods.accounts.empty() && person.top.activity &&
        std::ranges::any_of(content.activities[person.top.activity].stages, deals)) {
        prefetch(state.goods.held.people[id].data());
        if (person.at.place) {
            prefetch(state.goods.held.places[person.at.place].data());
        }
    }
}

/// Prefetches what an update reads beyond the person's main rows. It is called twice: the call with `second` set
/// follows the index of the cold row, which the first call fetched.
void prefetch_for_update(const View& view, PersonId id, bool second) {
    const Person& person = view.state.people[id];
    if (!second && person.at.place) {
        prefetch(&view.map.admissions[person.at.place]);
    }
    if (!second) {
        prefetch_whole_life(view.content, view.state, id);
    }
    // A person who is woken during a walk has to be located along the route, which reads both of its ends.
    if (const PlaceId from = view.state.trips[id].from.place; !second && person.flags.has(PersonFlag::walking) &&
                                                              person.play_wake > view.state.clock.play && from &&
                                                              person.at.place) {
        view.navigator.prefetch_for_nav_point(from);
        view.navigator.prefetch_for_nav_point(person.at.place);
    }
    if (!second && person.flags.has(PersonFlag::has_cold_row)) {
        prefetch(&view.state.cold_rows.rows[id]);
    } else if (const ColdRowId cold_row = view.state.cold_row_of(id); cold_row != ColdRows::blank) {
        prefetch(&view.state.cold_rows.free_positions[cold_row]);
        prefetch(&view.state.cold_rows.backoffs[cold_row]);
        prefetch_ends(view.state.cold_rows.paused[cold_row]);
        prefetch(view.state.cold_rows.batches[cold_row].data());
    }
}

/// Prefetches for the turns after that one of `serial`, which has the positions in `people` of the turns that are left
/// to the main thread. These are mostly of people who act with their household.
void prefetch_for_serial_turn(const View& view, std::span<const std::uint32_t> people,
                              std::span<const std::uint16_t> serial, std::size_t position) {
    constexpr std::size_t steps = 6;
    for (std::size_t step = 0; step < steps; ++step) {
        const std::size_t ahead = position + steps - step;
        if (ahead >= serial.size()) {
            continue;
        }
        const PersonId id(people[serial[ahead]]);
        if (step < 3) {
            step == 0 ? prefetch_rows(view.state, id) : prefetch_for_update(view, id, step == 2);
        }
        if (const PlaceId held = step == 2 ? view.state.people[id].top.place : PlaceId{}) {
            prefetch(&view.state.occupancy[held]);
        }
        if (step > 0) {
            prefetch_household(view.state, id, step - 1);
        }
    }
}

/// A choice follows chains of reads through the map's tables. Each `step` prefetches the next link of each chain.
void prefetch_for_choice(const View& view, PersonId id, std::size_t step) {
    const Person& person = view.state.people[id];
    const PlaceId here = person.at.place;
    if (const std::uint32_t household = households::household_of(view.state, id);
        step == 0 && household != households::none) {
        const std::size_t chores = view.content.households.chores;
        prefetch(view.state.households.chores.data() + (household * chores));
        prefetch(&view.state.households.first_members[household]);
    }
    if (step == 0 && !view.state.goods.accounts.empty()) {
        prefetch(view.state.goods.held.people[id].data());
    }
    if (!here || !person.home || view.content.society.has_explorers) {
        return;
    }
    if (step == 0) {
        prefetch_ends(view.navigator.likely_nearest(here));
        prefetch(&view.map.admissions[person.home]);
        prefetch(&view.map.admissions[here]);
    } else if (const std::span<const nav::Reach> row = view.navigator.likely_nearest(here); step == 2 && !row.empty()) {
        for (const KindId kind : view.availability.outlook(person.archetype).open_options.kinds) {
            const PlaceId nearest = row[view.navigator.nearby().column_of(kind)].place;
            prefetch(view.map.admissions.data() + (nearest ? nearest.index : 0));
            prefetch(view.state.occupancy.data() + (nearest ? nearest.index : 0));
        }
    }
    if (person.home != here && view.state.trips[id].from.place != person.home) {
        view.navigator.prefetch_for_length(here, step);
        view.navigator.prefetch_for_length(person.home, step);
    }
}

/// Prefetches both ends of the walk that the person has chosen, if there is one.
void prefetch_for_setting_out(const View& view, PersonId id, const Intent& intent) {
    const PlaceId here = view.state.people[id].at.place;
    if (here && intent.goal.place && intent.goal.place != here) {
        view.navigator.prefetch_for_nav_point(here);
        view.navigator.prefetch_for_nav_point(intent.goal.place);
        if (here.index < view.state.buildings.ways_out.size()) {
            prefetch(&view.state.buildings.ways_out[here]);
        }
    }
}

} // namespace

/// One thread's own copy of the simulation's parts, with private buffers for the events and tallies of its turns.
struct alignas(cache_line) ParallelUpdater::Worker {
    Worker(const Simulation& shared, Timers& timers, nav::Query& query, std::uint32_t position)
        : index(position), events(shared.state),
          kernel({shared.content, shared.view.navigator, shared.state, shared.availability, timers, events,
                  shared.decision_log, query, shared.tasks, shared.profiler, &speculation, &counted_at}),
          view{shared.content, shared.map, shared.view.navigator, shared.state, shared.availability, query},
          counts(shared.state.tallies.size() + 1), counted(counts.size()) {
        rows_counted.reserve(counts.size());
    }

    /// Adds a speculation's tallies to this worker's counts, `times` over. UINT32_MAX wraps round, and so takes them
    /// back. Row 0 is for idling, and each activity has the row after its index.
    void count(const Speculation& of, std::uint32_t times) {
        for (const Speculation::Mark& mark : std::span(of.marks).first(of.count)) {
            const auto row = static_cast<std::uint16_t>(mark.activity.index + 1);
            counts[row][static_cast<std::size_t>(mark.what)] += times;
            if (std::exchange(counted[row], 1) == 0) {
                rows_counted.push_back(row);
            }
        }
    }

    /// Adds this worker's counts to the world's tallies, and clears them.
    void hand_in_counts(State& state) {
        for (const std::uint16_t row : rows_counted) {
            (row == 0 ? state.idling : state.tallies[ActivityId(row - 1U)]).add(counts[row], state.now());
            counts[row] = {};
            counted[row] = 0;
        }
        rows_counted.clear();
    }

    std::uint32_t index;
    Speculation speculation;
    PlaceId counted_at; ///< The place whose shared count of taken slots still includes the person, if any.
    Events events;
    Kernel kernel;
    View view; ///< For choosing.
    Decision decision;
    Array<TallyCounts> counts;
    Array<std::uint8_t> counted;       ///< For each row of `counts`, 1 if it is in `rows_counted`.
    Array<std::uint16_t> rows_counted; ///< The rows of `counts` that have to be handed in.
};

ParallelUpdater::ParallelUpdater(Simulation& sim, Timers& timers, std::span<nav::Query> queries)
    : sim_(sim), state_(sim.state), availability_(sim.availability), timers_(timers), decision_log_(sim.decision_log),
      tasks_(sim.tasks) {
    for (nav::Query& query : queries) {
        workers_.push_back(std::make_unique<Worker>(sim, timers, query, static_cast<std::uint32_t>(workers_.size())));
    }
    choosing_.reserve(state_.people.capacity());
}

ParallelUpdater::~ParallelUpdater() = default;

void ParallelUpdater::copy_systems() {
    speculates_ =
        !sim_.content.reads_named && std::ranges::all_of(sim_.systems.for_people(), &PersonSystem::allows_speculation);
    for (const std::unique_ptr<Worker>& worker : workers_) {
        worker->kernel.sim.systems.clear();
        for (const PersonSystem* system : sim_.systems.for_people()) {
            system->copy_for_worker(worker->kernel.sim);
        }
    }

    make_room(std::min(round_size, state_.people.capacity()));
}

/// Sizes the buffers for a round of that many turns beforehand, since worker threads must not allocate.
void ParallelUpdater::make_room(std::size_t turns) {
    // The stride can grow: the first lock on any door adds a table, and so another row to undo.
    stride_ = speculates_ ? bytes_of_own_rows(state_) : 0;
    originals_.resize(std::max(originals_.size(), turns * stride_));
    if (speculates_ && turns > marks_.size()) {
        marks_.resize(turns);
        moved_.reserve(turns);
        for (const std::unique_ptr<Worker>& worker : workers_) {
            worker->events.reserve(turns * Speculation::most_events);
        }
    }
    if (turns > turns_.size()) {
        intents_.resize(turns);
        turns_.resize(turns);
        serial_.reserve(turns);
    }
}

/// Whether a worker thread may take the person's turn: nobody else is involved with the person, and no system objects.
inline bool ParallelUpdater::may_speculate(PersonId id) const {
    constexpr auto kernel_flags =
        Flags<PersonFlag, std::uint16_t>::of(PersonFlag::in_stage, PersonFlag::walking, PersonFlag::queued,
                                             PersonFlag::has_cold_row, PersonFlag::idled, PersonFlag::unanswered);
    constexpr auto about_others = FrameFlags::of(FrameFlag::guest, FrameFlag::reacting, FrameFlag::sought);
    const Person& person = state_.people[id];
    return speculates_ && person.flags.has_only(kernel_flags) && !person.top.flags.has_any(about_others) &&
           !person.at.is_move_target() && sim_.systems.allows_speculation_for.all_allow(id);
}

/// Calls `take_turns(worker, first, end)` on the worker threads for ranges of positions in `people`, and waits for all.
void ParallelUpdater::share_out(std::span<const std::uint32_t> people, const auto& take_turns) {
    make_room(people.size());
    for (const std::unique_ptr<Worker>& worker : workers_) {
        worker->events.keep_for(sim_.events);
    }
    tasks_.balance(people.size(), worth_a_task, [&](std::uint32_t worker, std::size_t first, std::size_t end) {
        take_turns(*workers_[worker], first, end);
    });
}

/// Backs up the person's rows, runs `act` in the worker's simulation, and notes what changed in `turns_[position]`. If
/// the speculation is abandoned, restores the rows instead. The result of `act` becomes `Turn::chooses`.
void ParallelUpdater::speculate(Worker& worker, std::size_t position, PersonId id, const auto& act) {
    const Person& person = state_.people[id];
    std::byte* original = originals_.data() + (position * stride_);
    each_own_row(state_, id, [&original](auto bytes) {
        std::memcpy(original, bytes.data(), bytes.size());
        original += bytes.size();
    });
    const GameTime wake = person.wake;
    const PlayTime play_wake = person.play_wake;
    const bool was_exposed = person.exposure != Exposure::sheltered;
    const Claim held = sim_.reservations.claim_of(id);
    const std::size_t events = worker.events.pending().size();
    worker.counted_at = held.seat.name == ordinary ? held.place : PlaceId{};
    worker.speculation.abandoned = false;
    worker.speculation.steps = worker.speculation.count = 0;

    Turn& turn = turns_[position];
    turn.chooses = act(worker.kernel.sim);
    turn.speculated = !worker.speculation.abandoned;
    if (!turn.speculated) {
        undo(position, id);
        return;
    }
    worker.count(worker.speculation, 1);
    const Claim holds = sim_.reservations.claim_of(id);
    const bool exposed = person.exposure != Exposure::sheltered;
    turn.has_cold_row = person.flags.has(PersonFlag::has_cold_row);
    turn.moved = worker.speculation.count > 0 && person.flags.has(PersonFlag::in_stage);
    turn.exposed = exposed != was_exposed ? std::optional(exposed) : std::nullopt;
    turn.wake = person.wake != wake ? person.wake : GameTime::never();
    turn.play_wake = person.play_wake != play_wake ? person.play_wake : PlayTime::never();
    turn.gave_up = holds == held ? Claim{} : held;
    turn.took = holds == held ? Claim{} : holds;
    turn.worker = worker.index;
    turn.events = {static_cast<std::uint32_t>(events), static_cast<std::uint32_t>(worker.events.pending().size())};
    const Admission* admission = turn.took.place ? &sim_.map.admissions[holds.place] : nullptr;
    turn.contested = admission != nullptr && (admission->slots != unlimited || holds.seat.slot != Seat::none ||
                                              (holds.visitor && admission->visitors != unlimited));
    if (turn.contested) {
        marks_[position] = worker.speculation;
    }
}

/// Restores the person's rows from the backup that `speculate` made.
void ParallelUpdater::undo(std::size_t position, PersonId id) {
    const std::byte* original = originals_.data() + (position * stride_);
    each_own_row(state_, id, [&original](auto bytes) {
        std::memcpy(bytes.data(), original, bytes.size());
        original += bytes.size();
    });
}

/// Frees the slot that the turn gave up, and books the one that it took. Returns false, with the old slot still booked,
/// if someone earlier has taken the last slot or the same seat.
inline bool ParallelUpdater::settle_claims(const Turn& turn, PersonId id) {
    const Content& content = sim_.content;
    const Map& map = sim_.map;
    if (turn.gave_up.place) {
        unbook(content, map, state_, turn.gave_up);
    }
    if (turn.contested && !can_book(map, state_, turn.took)) {
        if (turn.gave_up.place) {
            book(content, map, state_, turn.gave_up, id);
        }
        return false;
    }
    if (turn.took.place) {
        book(content, map, state_, turn.took, id);
    }
    return true;
}

/// Applies one speculation to the shared slots, timers and events, or undoes it if its slot has gone.
inline void ParallelUpdater::commit_speculation(std::size_t position, PersonId id) {
    Turn& turn = turns_[position];
    Worker& worker = *workers_[turn.worker];
    if (!settle_claims(turn, id)) {
        undo(position, id);
        worker.count(marks_[position], UINT32_MAX);
        turn.speculated = false;
        return;
    }
    if (turn.wake != GameTime::never()) {
        timers_.game.add(turn.wake.count, id.index);
    }
    if (turn.play_wake != PlayTime::never()) {
        timers_.play.add(turn.play_wake.count, id.index);
    }
    if (turn.exposed) {
        timers_.set_exposed(id, *turn.exposed);
    }
    for (std::uint32_t event = turn.events[0]; event < turn.events[1]; ++event) {
        sim_.events.raise(worker.events.pending()[event]);
    }
}

/// Commits a round's speculations in order, on the main thread. Steps 0 to 2 only prefetch for people further on.
void ParallelUpdater::commit_speculations(std::span<const std::uint32_t> people) {
    if (!speculates_) {
        return;
    }
    in_steps<4, 12>(0, people.size(), [&](auto step, std::size_t position) {
        const Turn& turn = turns_[position];
        if (step == 0) {
            prefetch(&turn);
        } else if (!turn.speculated) {
            prefetch(&state_.people[PersonId(people[position])]);
        } else if (step == 1) {
            const PlaceId place = turn.took.place ? turn.took.place : turn.gave_up.place;
            prefetch(state_.occupancy.data() + (place ? place.index : 0));
            timers_.game.prefetch_for(turn.wake.count, false);
            prefetch(&timers_.exposed[turn.exposed ? people[position] / 64 : 0]);
        } else if (step == 2) {
            timers_.game.prefetch_for(turn.wake.count, true);
            timers_.play.prefetch_for(turn.play_wake.count, true);
        } else {
            commit_speculation(position, PersonId(people[position]));
        }
    });
    for (const std::unique_ptr<Worker>& worker : workers_) {
        worker->hand_in_counts(state_);
    }
    if (sim_.body_lod) {
        moved_.clear();
        for (std::size_t i = 0; i < people.size(); ++i) {
            if (turns_[i].speculated && turns_[i].moved) {
                moved_.emplace_back(people[i]);
            }
        }
        sim_.body_lod->moved(moved_);
    }
}

void ParallelUpdater::list_serial_turns(std::size_t turns) {
    serial_.clear();
    for (std::size_t i = 0; i < turns; ++i) {
        if (!turns_[i].speculated) {
            serial_.push_back(static_cast<std::uint16_t>(i));
        }
    }
}

/// Updates one round of people, and adds those who are left with a choice to `choosing_`.
void ParallelUpdater::update_round(std::span<const std::uint32_t> people) {
    for (const std::uint32_t row : speculates_ ? people : std::span<const std::uint32_t>{}) {
        const Person& person = state_.people[PersonId(row)];
        availability_.refresh(person.archetype, state_);
        // A person who is woken during a walk is likely to turn off it, which takes a cold row. A speculation cannot
        // lend one, so it is lent here.
        if (person.flags.has(PersonFlag::walking) && person.play_wake > state_.clock.play) {
            state_.cold_row(PersonId(row));
        }
    }
    share_out(people, [&](Worker& worker, std::size_t first, std::size_t end) {
        in_steps<4, 3>(first, end, [&](auto step, std::size_t position) {
            const PersonId id(people[position]);
            if (step == 0) {
                prefetch_rows(state_, id);
            } else if (step < 3) {
                prefetch_for_update(worker.view, id, step == 2);
            } else if (turns_[position].speculated = false; may_speculate(id)) {
                worker.kernel.sim.turns.catch_up(id);
                speculate(worker, position, id, [id](Simulation& sim) { return sim.turns.update(id); });
            }
        });
    });
    commit_speculations(people);
    list_serial_turns(people.size());
    for (std::size_t i = 0, taken = 0; i < people.size(); ++i) {
        const PersonId id(people[i]);
        if (!turns_[i].speculated) {
            prefetch_for_serial_turn(sim_.view, people, serial_, taken++);
        }
        if (const Turn& turn = turns_[i]; turn.speculated ? turn.chooses : sim_.turns.update(id)) {
            choosing_.push_back(id.index);
            if (!turn.speculated || turn.has_cold_row) {
                sim_.turns.tidy(id);
            }
        }
    }
}

/// Runs the person's chooser without starting anything. A watched person's decision goes into the decision log.
Intent ParallelUpdater::choose_for(PersonId id, Worker& worker) {
    Decision* record = decision_log_.record(id, 0);
    return choosers::choose(worker.view, id, record != nullptr ? *record : worker.decision, record != nullptr);
}

/// Has one round of people choose, and starts what they chose. Every first choice is made on a worker, even for a
/// person whose activity then has to be started on the main thread.
void ParallelUpdater::choose_round(std::span<const std::uint32_t> people) {
    share_out(people, [&](Worker& worker, std::size_t first, std::size_t end) {
        constexpr std::size_t choosing = 1 + nav::Navigator::prefetch_steps;
        in_steps<choosing + 2, 1>(first, end, [&](auto step, std::size_t position) {
            const PersonId id(people[position]);
            Intent& intent = intents_[position];
            if (step == 0) {
                prefetch_rows(state_, id);
            } else if (step < choosing) {
                prefetch_for_choice(worker.view, id, step - 1);
            } else if (step == choosing) {
                intent = choose_for(id, worker);
                turns_[position].speculated = false;
                turns_[position].turned_away = intent.turned_away != 0;
                prefetch_for_setting_out(worker.view, id, intent);
            } else if (may_speculate(id) && !intent.asks) {
                speculate(worker, position, id,
                          [&](Simulation& sim) { return sim.turns.commit(id, intent) || sim.abandon_speculation(); });
            }
        });
    });
    commit_speculations(people);
    list_serial_turns(people.size());
    for (std::size_t i = 0, taken = 0; i < people.size(); ++i) {
        const PersonId id(people[i]);
        if (!turns_[i].speculated) {
            prefetch_for_serial_turn(sim_.view, people, serial_, taken++);
        }
        if (turns_[i].turned_away) {
            sim_.turns.note_demand(id, intents_[i].turned_away);
        }
        // A person who lost a slot to someone earlier chooses again from the present state, so the second commit cannot
        // fail.
        if (!turns_[i].speculated && !sim_.turns.commit(id, intents_[i])) {
            const Intent again = choose_for(id, *workers_.front());
            sim_.turns.note_demand(id, again.turned_away);
            sim_.turns.commit(id, again);
        }
    }
}

void ParallelUpdater::update_all(std::span<const std::uint32_t> woken) {
    choosing_.clear();
    for (std::size_t first = 0; first < woken.size(); first += round_size) {
        update_round(woken.subspan(first, std::min(round_size, woken.size() - first)));
    }
}

void ParallelUpdater::choose_all() {
    for (std::size_t first = 0; first < choosing_.size(); first += round_size) {
        choose_round(std::span(choosing_).subspan(first, std::min(round_size, choosing_.size() - first)));
    }
}

} // namespace populace::world

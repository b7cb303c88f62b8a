#include "world/crew.hpp"

#include "activity/basic_verbs.hpp"
#include "choosers/choosers.hpp"

#include <cstring>

namespace populace {
namespace {

/// Turns are drafted and booked this many at a time, which bounds the room for undoing them.
constexpr std::size_t round_size = 1024;
constexpr std::size_t worth_a_task = 12;

/// Walks and plain stays. Any other verb has to do with other people, or with goods.
Verbs drafting_verbs() {
    const auto spoil = [](Executor& run, PersonId /*id*/, const Stage& /*stage*/) {
        run.spoil_draft();
        return Progress::running;
    };
    Verbs verbs;
    verbs.rules.fill({spoil, spoil});
    add_basic_verbs(verbs);
    return verbs;
}

/// Calls `visit` with the bytes of each row that a draft may write, their `Person` first.
void each_own_row(State& state, PersonId id, const auto& visit) {
    const auto bytes = [&visit](auto values) {
        if (!values.empty()) {
            visit(std::as_writable_bytes(values));
        }
    };
    bytes(std::span<Person, 1>(&state.people[id], 1));
    bytes(std::span<Trip, 1>(&state.trips[id], 1));
    bytes(state.counts[id]);
    bytes(state.region_strengths[id]);
    if (!state.seating.seats.empty()) {
        bytes(std::span<Seat, 1>(&state.seating.seats[id], 1));
    }
    if (!state.set_out.empty()) {
        bytes(std::span<GameTime, 1>(&state.set_out[id], 1));
    }
    if (state.people[id].flags.has(PersonFlag::annexed)) {
        const Annex annex = state.annex(id);
        bytes(std::span<Stray, 1>(&annex.stray, 1));
        bytes(std::span<Backoff, 1>(&annex.backoff, 1));
        bytes(annex.paused);
    }
}

std::size_t bytes_of_own_rows(const State& state) {
    const std::size_t bytes = sizeof(Person) + sizeof(Trip) + (state.counts.width * sizeof(DailyCount)) +
                              (state.region_strengths.width * sizeof(std::uint16_t)) + sizeof(Seat) + sizeof(GameTime) +
                              sizeof(Stray) + sizeof(Backoff) + (state.annexes.paused.width * sizeof(Frame));
    return (bytes + cache_line - 1) / cache_line * cache_line;
}

void prefetch_rows(const State& state, PersonId id) {
    prefetch(&state.people[id]);
    prefetch_ends(state.needs[id]);
    prefetch_ends(state.counts[id]);
    prefetch(&state.trips[id]);
    if (!state.seating.seats.empty()) {
        prefetch(&state.seating.seats[id]);
    }
}

/// The rows that only a world with lives, calls, company or goods has.
void prefetch_whole_life(const State& state, PersonId id) {
    if (!state.society.lives.empty()) {
        prefetch(&state.society.lives[id]);
    }
    if (!state.calls.empty()) {
        prefetch_ends(std::span(&state.calls[id], 1));
    }
    if (!state.scenes.company.empty()) {
        prefetch(&state.scenes.company[id]);
    }
    if (!state.goods.accounts.empty()) {
        prefetch(state.goods.held.people[id].data());
    }
    if (const PlaceId place = state.people[id].at.place; place && !state.goods.accounts.empty()) {
        prefetch(state.goods.held.places[place].data());
    }
}

void prefetch_for_attending(const View& view, PersonId id, bool second) {
    const Person& person = view.state.people[id];
    if (!second && person.at.place) {
        prefetch(&view.definitions.map.admissions[person.at.place]);
    }
    if (!second) {
        prefetch_whole_life(view.state, id);
    }
    // Whoever is woken on their way is looked for along it.
    if (const PlaceId from = view.state.trips[id].from.place; !second && person.flags.has(PersonFlag::walking) &&
                                                              person.play_wake > view.state.clock.play && from &&
                                                              person.at.place) {
        view.space.prefetch_for_spot(from);
        view.space.prefetch_for_spot(person.at.place);
    }
    if (!second && person.flags.has(PersonFlag::annexed)) {
        prefetch(&view.state.annexes.rows[id]);
    } else if (const AnnexId annex = view.state.annex_of(id); annex != Annexes::blank) {
        prefetch(&view.state.annexes.strays[annex]);
        prefetch(&view.state.annexes.backoffs[annex]);
        prefetch_ends(view.state.annexes.paused[annex]);
        prefetch(view.state.annexes.batches[annex].data());
    }
}

/// A choice follows chains of reads through the map's tables. Each step asks for the next link of each chain.
void prefetch_for_choice(const View& view, PersonId id, std::size_t step) {
    const Person& person = view.state.people[id];
    const PlaceId here = person.at.place;
    if (!here || !person.home || view.definitions.society.has_explorers) {
        return;
    }
    if (step == 0) {
        prefetch_ends(view.space.nearby().row(here));
        prefetch(&view.definitions.map.admissions[person.home]);
        prefetch(&view.definitions.map.admissions[here]);
    } else if (step == 2) {
        for (const KindId kind : view.agenda.outlook(person.cohort).prospects.kinds) {
            const PlaceId nearest = view.space.nearby().nearest(here, kind, 0).place;
            prefetch(view.definitions.map.admissions.data() + (nearest ? nearest.index : 0));
            prefetch(view.state.occupancy.data() + (nearest ? nearest.index : 0));
        }
    }
    if (person.home != here && view.state.trips[id].from.place != person.home) {
        view.space.prefetch_for_length(here, step);
        view.space.prefetch_for_length(person.home, step);
    }
}

void prefetch_for_setting_out(const View& view, PersonId id, const Intent& intent) {
    const PlaceId here = view.state.people[id].at.place;
    if (here && intent.goal.place && intent.goal.place != here) {
        view.space.prefetch_for_spot(here);
        view.space.prefetch_for_spot(intent.goal.place);
    }
}

} // namespace

struct alignas(cache_line) Crew::Worker {
    Worker(const Executor::Parts& shared, std::uint32_t position)
        : index(position), events(shared.state),
          run({shared.definitions, shared.space, shared.state, shared.agenda, shared.timers, events, shared.journal,
               shared.search, &draft, &counted_at},
              drafting_verbs()),
          view{shared.definitions, shared.space, shared.state, shared.agenda, shared.search},
          counts(shared.state.tallies.size() + 1), counted(counts.size()) {
        rows_counted.reserve(counts.size());
    }

    /// Idling has the first row.
    void count(const Draft& of, std::uint32_t times) {
        for (const Draft::Mark& mark : std::span(of.marks).first(of.count)) {
            const auto row = static_cast<std::uint16_t>(mark.activity.index + 1);
            counts[row][static_cast<std::size_t>(mark.what)] += times;
            if (std::exchange(counted[row], 1) == 0) {
                rows_counted.push_back(row);
            }
        }
    }

    void hand_in_counts(State& state) {
        for (const std::uint16_t row : rows_counted) {
            (row == 0 ? state.idling : state.tallies[ActivityId(row - 1U)]).add(counts[row], state.now());
            counts[row] = {};
            counted[row] = 0;
        }
        rows_counted.clear();
    }

    std::uint32_t index;
    Draft draft;
    PlaceId counted_at;
    Events events;
    Executor run;
    View view; ///< For choosing.
    Decision decision;
    Array<TallyCounts> counts;
    Array<std::uint8_t> counted;
    Array<std::uint16_t> rows_counted;
};

Crew::Crew(Executor& run, Agenda& agenda, Timers& timers, Journal& journal, std::span<Search> searches,
           const Tasks& tasks)
    : run_(run), state_(run.state), agenda_(agenda), timers_(timers), journal_(journal), tasks_(tasks),
      drafts_(!run.definitions.society.used && !run.definitions.has_calls && !run.definitions.reads_named),
      stride_(bytes_of_own_rows(run.state)) {
    for (Search& search : searches) {
        workers_.push_back(std::make_unique<Worker>(
            Executor::Parts{run.definitions, run.view.space, state_, agenda, timers, run.events, journal, search},
            workers_.size()));
    }
    choosing_.reserve(state_.people.capacity());
    make_room(std::min(round_size, state_.people.capacity()));
}

Crew::~Crew() = default;

void Crew::copy_features() {
    for (const std::unique_ptr<Worker>& worker : workers_) {
        worker->run.remove_features();
        for (const std::unique_ptr<Feature>& feature : run_.features()) {
            if (std::unique_ptr<Feature> copy = feature->for_drafts(worker->run)) {
                worker->run.add(std::move(copy));
            }
        }
    }
}

/// Worker threads must not allocate.
void Crew::make_room(std::size_t turns) {
    if (turns <= turns_.size()) {
        return;
    }
    intents_.resize(turns);
    if (drafts_) {
        marks_.resize(turns);
        moved_.reserve(turns);
        originals_.resize(turns * stride_);
        for (const std::unique_ptr<Worker>& worker : workers_) {
            worker->events.reserve(turns * Draft::most_events);
        }
    }
    turns_.resize(turns);
}

/// Nobody else has to do with them, and no feature but those that drafts have too.
inline bool Crew::may_draft(PersonId id) const {
    constexpr auto involved = Flags<PersonFlag, std::uint16_t>::of(
        PersonFlag::listed, PersonFlag::in_scene, PersonFlag::ordered, PersonFlag::asking, PersonFlag::embodied,
        PersonFlag::extra, PersonFlag::dead, PersonFlag::grouped, PersonFlag::cast);
    constexpr auto answering = FrameFlags::of(FrameFlag::guest, FrameFlag::reacting, FrameFlag::sought);
    const Person& person = state_.people[id];
    return drafts_ && !person.flags.has_any(involved) && !person.top.flags.has_any(answering) && !person.at.aims() &&
           (run_.definitions.personal_rules == 0 || run_.definitions.cohorts[person.cohort].rules.empty()) &&
           (state_.orders.rows.empty() || state_.orders.of(id).empty()) &&
           (run_.watcher == nullptr || run_.watcher->allows_draft(id));
}

void Crew::share_out(std::span<const std::uint32_t> people, const auto& take_turns) {
    make_room(people.size());
    for (const std::unique_ptr<Worker>& worker : workers_) {
        worker->events.keep_for(run_.events);
    }
    tasks_.balance(people.size(), worth_a_task, [&](std::uint32_t worker, std::size_t first, std::size_t end) {
        take_turns(*workers_[worker], first, end);
    });
}

void Crew::draft(Worker& worker, std::size_t position, PersonId id, const auto& act) {
    const Person& person = state_.people[id];
    std::byte* original = originals_.data() + (position * stride_);
    each_own_row(state_, id, [&original](auto bytes) {
        std::memcpy(original, bytes.data(), bytes.size());
        original += bytes.size();
    });
    const GameTime wake = person.wake;
    const PlayTime play_wake = person.play_wake;
    const bool was_exposed = person.exposure != Exposure::sheltered;
    const Claim held = run_.claim_of(id);
    const std::size_t events = worker.events.pending().size();
    worker.counted_at = held.seat.name == ordinary ? held.place : PlaceId{};
    worker.draft.spoilt = false;
    worker.draft.steps = worker.draft.count = 0;

    Turn& turn = turns_[position];
    turn.chooses = act(worker.run);
    turn.drafted = !worker.draft.spoilt;
    if (!turn.drafted) {
        undo(position, id);
        return;
    }
    worker.count(worker.draft, 1);
    const Claim holds = run_.claim_of(id);
    const bool exposed = person.exposure != Exposure::sheltered;
    turn.annexed = person.flags.has(PersonFlag::annexed);
    turn.moved = worker.draft.count > 0 && person.flags.has(PersonFlag::in_stage);
    turn.exposed = exposed != was_exposed ? std::optional(exposed) : std::nullopt;
    turn.wake = person.wake != wake ? person.wake : GameTime::never();
    turn.play_wake = person.play_wake != play_wake ? person.play_wake : PlayTime::never();
    turn.gave_up = holds == held ? Claim{} : held;
    turn.took = holds == held ? Claim{} : holds;
    turn.worker = worker.index;
    turn.events = {static_cast<std::uint32_t>(events), static_cast<std::uint32_t>(worker.events.pending().size())};
    const Admission* admission = turn.took.place ? &run_.definitions.map.admissions[holds.place] : nullptr;
    turn.contested = admission != nullptr && (admission->slots != unlimited || holds.seat.slot != Seat::none ||
                                              (holds.visitor && admission->visitors != unlimited));
    if (turn.contested) {
        marks_[position] = worker.draft;
    }
}

void Crew::undo(std::size_t position, PersonId id) {
    const std::byte* original = originals_.data() + (position * stride_);
    each_own_row(state_, id, [&original](auto bytes) {
        std::memcpy(bytes.data(), original, bytes.size());
        original += bytes.size();
    });
}

/// False, with nothing done, if someone earlier has taken the last slot or the very seat.
inline bool Crew::settle_claims(const Turn& turn, PersonId id) {
    const Definitions& definitions = run_.definitions;
    if (turn.gave_up.place) {
        unbook(definitions, state_, turn.gave_up);
    }
    if (turn.contested && !can_book(definitions, state_, turn.took)) {
        if (turn.gave_up.place) {
            book(definitions, state_, turn.gave_up, id);
        }
        return false;
    }
    if (turn.took.place) {
        book(definitions, state_, turn.took, id);
    }
    return true;
}

inline void Crew::book_draft(std::size_t position, PersonId id) {
    Turn& turn = turns_[position];
    Worker& worker = *workers_[turn.worker];
    if (!settle_claims(turn, id)) {
        undo(position, id);
        worker.count(marks_[position], UINT32_MAX);
        turn.drafted = false;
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
        run_.events.raise(worker.events.pending()[event]);
    }
}

void Crew::book_drafts(std::span<const std::uint32_t> people) {
    if (!drafts_) {
        return;
    }
    in_steps<4, 12>(0, people.size(), [&](auto step, std::size_t position) {
        const Turn& turn = turns_[position];
        if (step == 0) {
            prefetch(&turn);
        } else if (!turn.drafted) {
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
            book_draft(position, PersonId(people[position]));
        }
    });
    for (const std::unique_ptr<Worker>& worker : workers_) {
        worker->hand_in_counts(state_);
    }
    if (run_.lookout) {
        moved_.clear();
        for (std::size_t i = 0; i < people.size(); ++i) {
            if (turns_[i].drafted && turns_[i].moved) {
                moved_.emplace_back(people[i]);
            }
        }
        run_.lookout->moved(moved_);
    }
}

void Crew::attend_round(std::span<const std::uint32_t> people) {
    for (const std::uint32_t row : drafts_ ? people : std::span<const std::uint32_t>{}) {
        const Person& person = state_.people[PersonId(row)];
        agenda_.refresh(person.cohort, state_);
        // Whoever is woken on their way is likely to turn off it, and a draft cannot lend them an annex.
        if (person.flags.has(PersonFlag::walking) && person.play_wake > state_.clock.play) {
            state_.annex(PersonId(row));
        }
    }
    share_out(people, [&](Worker& worker, std::size_t first, std::size_t end) {
        in_steps<4, 3>(first, end, [&](auto step, std::size_t position) {
            const PersonId id(people[position]);
            if (step == 0) {
                prefetch_rows(state_, id);
            } else if (step < 3) {
                prefetch_for_attending(worker.view, id, step == 2);
            } else if (turns_[position].drafted = false; may_draft(id)) {
                worker.run.catch_up(id);
                draft(worker, position, id, [id](Executor& run) { return run.attend(id); });
            }
        });
    });
    book_drafts(people);
    for (std::size_t i = 0; i < people.size(); ++i) {
        const PersonId id(people[i]);
        if (const Turn& turn = turns_[i]; turn.drafted ? turn.chooses : run_.attend(id)) {
            choosing_.push_back(id.index);
            if (!turn.drafted || turn.annexed) {
                run_.tidy(id);
            }
        }
    }
}

Intent Crew::choose_for(PersonId id, Worker& worker) {
    Decision* record = journal_.record(id, 0);
    return choose(worker.view, id, record != nullptr ? *record : worker.decision, record != nullptr);
}

void Crew::choose_round(std::span<const std::uint32_t> people) {
    share_out(people, [&](Worker& worker, std::size_t first, std::size_t end) {
        constexpr std::size_t choosing = 1 + Space::prefetch_steps;
        in_steps<choosing + 2, 1>(first, end, [&](auto step, std::size_t position) {
            const PersonId id(people[position]);
            Intent& intent = intents_[position];
            if (step == 0) {
                prefetch_rows(state_, id);
            } else if (step < choosing) {
                prefetch_for_choice(worker.view, id, step - 1);
            } else if (step == choosing) {
                intent = choose_for(id, worker);
                turns_[position].drafted = false;
                turns_[position].turned_away = intent.turned_away != 0;
                prefetch_for_setting_out(worker.view, id, intent);
            } else if (may_draft(id) && !intent.asks) {
                draft(worker, position, id, [&](Executor& run) { return run.commit(id, intent) || run.spoil_draft(); });
            }
        });
    });
    book_drafts(people);
    for (std::size_t i = 0; i < people.size(); ++i) {
        const PersonId id(people[i]);
        if (turns_[i].turned_away) {
            run_.note_demand(id, intents_[i].turned_away);
        }
        // Whoever lost a slot to someone earlier chooses again from the state as it is now, which cannot fail.
        if (!turns_[i].drafted && !run_.commit(id, intents_[i])) {
            const Intent again = choose_for(id, *workers_.front());
            run_.note_demand(id, again.turned_away);
            run_.commit(id, again);
        }
    }
}

void Crew::attend_all(std::span<const std::uint32_t> woken) {
    choosing_.clear();
    for (std::size_t first = 0; first < woken.size(); first += round_size) {
        attend_round(woken.subspan(first, std::min(round_size, woken.size() - first)));
    }
}

void Crew::choose_all() {
    for (std::size_t first = 0; first < choosing_.size(); first += round_size) {
        choose_round(std::span(choosing_).subspan(first, std::min(round_size, choosing_.size() - first)));
    }
}

} // namespace populace

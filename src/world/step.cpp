#include "choosers/choosers.hpp"
#include "environment/environment.hpp"
#include "host/answers.hpp"
#include "rules/rules.hpp"
#include "world/world.hpp"

#include <utility>

namespace populace {
namespace {

/// How many people ahead each pass asks for the memory that it will need.
constexpr std::size_t look_ahead = 8;

/// A choice follows chains of reads through the map's tables. Each step asks for the next link of each chain.
void prefetch_for_choice(const View& view, PersonId id, std::size_t step) {
    if (view.definitions.society.has_explorers) {
        return;
    }
    const Person& person = view.state.people[id];
    const Outlook& outlook = view.agenda.outlook(person.cohort);
    const PlaceId here = person.at.place;
    const auto prefetch_admission = [&view](PlaceId place) {
        if (place) {
            prefetch(&view.definitions.map.admissions[place]);
            prefetch(&view.state.occupancy[place]);
        }
    };
    if (step == 0) {
        prefetch(&view.state.trips[id]);
        prefetch_admission(person.home);
        prefetch_admission(outlook.goes_to_work ? person.work : PlaceId{});
    }
    if (!here) {
        return;
    }
    if (step == 0 && !outlook.kinds.empty()) {
        prefetch_ends(view.space.nearby().row(here));
    } else if (step == 2) {
        for (const KindId kind : outlook.kinds) {
            prefetch_admission(view.space.nearby().nearest(here, kind, 0).place);
        }
    }
    for (const PlaceId goal : {person.home, outlook.goes_to_work ? person.work : PlaceId{}}) {
        if (goal && goal != here && (step == 0 || view.state.trips[id].from.place != goal)) {
            view.space.prefetch_for_length(here, step);
            view.space.prefetch_for_length(goal, step);
        }
    }
}

} // namespace

bool World::advance_to(std::int64_t game_ns, std::uint64_t budget) {
    Clock end = state.clock;
    end.advance_to(game_ns);
    if (end.now.count > limits::clock_days * day || end.play.count > limits::play_ticks) {
        return false;
    }
    executor();
    if (state.begun == 0) {
        events.raise({EventKind::weather_changed, state.now(), {}, {}, {}, {}, state.environment.weather});
        run_tick();
        state.begun = 1;
    }
    for (std::int64_t next = next_tick_ns(); next <= game_ns; next = next_tick_ns()) {
        if (budget == 0) {
            return true;
        }
        state.clock.advance_to(next);
        budget -= std::clamp<std::uint64_t>(run_tick(), 1, budget);
    }
    state.clock.advance_to(game_ns);
    return true;
}

void World::set_scale(double scale) {
    const std::int64_t before = state.clock.scale;
    state.clock.set_scale(scale);
    // On a faster clock a walk ends later in game time, so whatever was to wait for its end needs a timer of its own,
    // and people have to set out sooner for their calls.
    if (state.clock.scale > before) {
        wakes_.raise(Alarm::everyone);
        for (const std::unique_ptr<Feature>& feature : executor_.features()) {
            feature->reconsider();
        }
    }
}

/// Ticks with nothing to do are passed over, which changes nothing.
std::int64_t World::next_tick_ns() const {
    const GameTime soonest = state.now() + 1;
    GameTime game = wakes_.busy() || state.vars.changed != 0
                        ? soonest
                        : std::min(GameTime{timers_.game.next(soonest.count)}, state.environment.next_tick);
    PlayTime play = std::min(PlayTime{timers_.play.next(state.clock.play.count + 1)},
                             executor_.lookout ? executor_.lookout->next_tick() : PlayTime::never());
    for (const std::unique_ptr<Feature>& feature : executor_.features()) {
        game = std::min(game, feature->next_tick());
        play = std::min(play, feature->next_play_tick());
    }
    game = state.requests.rows.empty() ? game : std::min(game, next_expiry(state));
    return std::min(game.count * Clock::ns_per_second,
                    play == PlayTime::never() ? INT64_MAX : state.clock.game_ns_at(play));
}

std::size_t World::run_tick() {
    const Clock& clock = state.clock;
    const bool game_tick = clock.game_ns % Clock::ns_per_second == 0;
    profiler.enter("environment");
    tick_environment();
    profiler.enter("waking");
    const bool play_tick = clock.play_ceiling() == clock.play;
    const std::span<const std::uint32_t> woken = wakes_.gather(game_tick, play_tick);
    attend_all(woken);
    profiler.enter("choosing");
    choose_all();
    profiler.enter("setting out");
    commit_all();
    if (game_tick) {
        profiler.enter("rules and extras");
        tick_features();
    }
    if (play_tick) {
        profiler.enter("scenes and groups");
        std::ranges::for_each(executor_.features(), &Feature::play_tick);
    }
    if (play_tick && executor_.lookout) {
        executor_.lookout->tick();
    }
    if (executor_.addresses_changed) {
        executor();
    }
    profiler.enter(nullptr);
    return woken.size();
}

void World::tick_features() {
    if (std::exchange(state.vars.changed, 0) != 0) {
        wakes_.raise(record_triggers(definitions, state));
        stir_rules(state.rules);
        if (review_footprints()) {
            mark_footprints();
        }
    }
    for (const std::unique_ptr<Feature>& feature : executor_.features()) {
        feature->tick();
    }
    if (!state.requests.rows.empty()) {
        expire_requests(executor_);
    }
    run_passages();
}

void World::tick_environment() {
    agenda_.refresh_hours(state.now());
    if (state.now() < state.environment.next_tick) {
        return;
    }
    if (update_environment(definitions, state)) {
        events.raise({EventKind::weather_changed, state.now(), {}, {}, {}, {}, state.environment.weather});
    }
    wakes_.raise(record_influences(definitions, state));
    stir_rules(state.rules);
}

void World::attend_all(std::span<const std::uint32_t> batch) {
    choosing_.clear();
    for (std::size_t i = 0; i < batch.size(); ++i) {
        if (i + look_ahead < batch.size()) {
            const PersonId coming(batch[i + look_ahead]);
            prefetch_ends(state.needs[coming]);
            prefetch_ends(state.counts[coming]);
            if (definitions.has_scenes) {
                prefetch(&state.scenes.company[coming]);
            }
            if (const PlaceId place = state.people[coming].top.place) {
                prefetch(&state.occupancy[place]);
                prefetch(&definitions.map.admissions[place]);
                if (definitions.has_scenes) {
                    prefetch(&state.scenes.gatherings[place]);
                }
            }
        }
        if (executor_.attend(PersonId(batch[i]))) {
            choosing_.emplace_back(batch[i]);
        }
    }
}

Intent World::choose_for(PersonId id, Worker& worker) {
    Decision* record = journal.record(id, 0);
    const View view{definitions, space, state, agenda_, worker.search};
    return choose(view, id, record != nullptr ? *record : worker.decision, record != nullptr);
}

void World::choose_share(std::uint32_t worker, std::uint32_t workers) {
    const View view{definitions, space, state, agenda_, workers_[worker].search};
    const std::size_t end = choosing_.size() * (worker + 1) / workers;
    for (std::size_t i = choosing_.size() * worker / workers; i < end; ++i) {
        for (std::size_t step = 0; step < Space::prefetch_steps; ++step) {
            if (const std::size_t ahead = i + (2 * (Space::prefetch_steps - step)) - 1; ahead < end) {
                prefetch_for_choice(view, choosing_[ahead], step);
            }
        }
        intents_[i] = choose_for(choosing_[i], workers_[worker]);
    }
}

void World::choose_all() {
    constexpr std::size_t worth_a_task = 32;
    intents_.resize(choosing_.size());
    tasks_.share_out(choosing_.size(), worth_a_task,
                     [this](std::uint32_t worker, std::uint32_t workers) { choose_share(worker, workers); });
}

void World::commit_all() {
    for (std::size_t i = 0; i < choosing_.size(); ++i) {

        // Whoever lost a slot to someone earlier chooses again from the state as it is now, which cannot fail.
        if (!executor_.commit(choosing_[i], intents_[i])) {
            executor_.commit(choosing_[i], choose_for(choosing_[i], workers_.front()));
        }
    }
}

} // namespace populace

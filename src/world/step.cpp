#include "bodies/bodies.hpp"
#include "environment/environment.hpp"
#include "host/answers.hpp"
#include "rules/rules.hpp"
#include "world/world.hpp"

#include <utility>

namespace populace {

bool World::can_reach(std::int64_t game_ns) const {
    Clock end = state.clock;
    end.advance_to(game_ns);
    return end.now.count <= limits::clock_days * day && end.play.count <= limits::play_ticks;
}

bool World::advance_to(std::int64_t game_ns, std::uint64_t budget) {
    if (!can_reach(game_ns)) {
        return false;
    }
    executor();
    if (state.begun == 0) {
        events.raise({EventKind::weather_changed, state.now(), {}, {}, {}, {}, state.environment.weather});
        run_tick();
        state.begun = 1;
    }
    if (const std::int64_t ends = state.sight.skip_ends_ns; ends != 0 && ends <= game_ns) {
        if (!run_ticks_to(std::max(ends, state.clock.game_ns), budget)) {
            return true;
        }
        skip_unseen_until(ends);
    }
    run_ticks_to(game_ns, budget);
    return true;
}

bool World::run_ticks_to(std::int64_t game_ns, std::uint64_t& budget) {
    for (std::int64_t next = next_tick_ns(); next <= game_ns; next = next_tick_ns()) {
        if (budget == 0) {
            return false;
        }
        state.clock.advance_to(next);
        budget -= std::clamp<std::uint64_t>(run_tick(), 1, budget);
    }
    state.clock.advance_to(game_ns);
    return true;
}

void World::skip_unseen_until(std::int64_t game_ns) {
    if (game_ns > state.clock.game_ns) {
        state.sight.skip_ends_ns = game_ns;
        recall_bodies(executor());
    } else if (std::exchange(state.sight.skip_ends_ns, 0) != 0) {
        fill_scene();
    }
}

void World::fill_scene() {
    if (const Executor& run = executor(); run.lookout) {
        // Those who are left behind lose their bodies first, and so make room in the pool.
        run.lookout->fill({});
        std::ranges::for_each(run.features(), &Feature::fill);
        run.lookout->fill({});
    }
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
    PlayTime play{timers_.play.next(state.clock.play.count + 1)};
    play = wakes_.is_sweeping_bodies() ? state.clock.play + 1 : play;
    for (const std::unique_ptr<Feature>& feature : executor_.features()) {
        game = std::min(game, feature->next_tick());
        play = std::min(play, feature->next_play_tick());
    }
    game = state.requests.rows.empty() ? game : std::min(game, next_expiry(state));
    return std::min({game.count * Clock::ns_per_second,
                     play == PlayTime::never() ? INT64_MAX : state.clock.game_ns_at(play), wakes_.next_slice_ns(),
                     executor_.lookout ? executor_.lookout->next_tick_ns() : INT64_MAX});
}

std::size_t World::run_tick() {
    const Clock& clock = state.clock;
    const bool game_tick = clock.game_ns % Clock::ns_per_second == 0;
    profiler.enter("environment");
    tick_environment();
    profiler.enter("waking");
    const bool play_tick = clock.play_ceiling() == clock.play;
    const std::span<const std::uint32_t> woken = wakes_.gather(game_tick, play_tick);
    crew_.attend_all(woken);
    profiler.enter("choosing");
    crew_.choose_all();
    if (game_tick) {
        profiler.enter("rules and extras");
        tick_features();
    }
    if (play_tick) {
        profiler.enter("scenes and groups");
        std::ranges::for_each(executor_.features(), &Feature::play_tick);
    }
    if (executor_.lookout) {
        executor_.lookout->tick(play_tick);
    }
    profiler.enter(nullptr);
    return woken.size();
}

void World::tick_features() {
    if (std::exchange(state.vars.changed, 0) != 0) {
        wakes_.raise(record_triggers(definitions, state));
        stir_rules(state.rules);
        follow_footprints();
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

} // namespace populace

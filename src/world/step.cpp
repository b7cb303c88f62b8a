// Advances a `World` through time, for `populace_step` and the skip functions. `run_tick` lists the phases of a tick.
// There are two clocks: a game tick falls on each second of game time, and a play tick on each tenth of a second of
// real play. The clock jumps from one tick that has work to the next, so the result does not depend on how the game
// divides time into frames. During a long skip the observers are ignored, and nobody has a body (a visible character).

#include "core/assert.hpp"
#include "features/bodies/bodies.hpp"
#include "save/audit.hpp"
#include "sim/environment.hpp"
#include "sim/system.hpp"
#include "world/edit_sweeper.hpp"
#include "world/world.hpp"

namespace populace::world {

bool World::can_reach(std::int64_t game_ns) const {
    Clock end = state.clock;
    end.advance_to(game_ns);
    return end.now.count <= limits::clock_days * day && end.play.count <= limits::play_ticks;
}

bool World::advance_to(std::int64_t game_ns, std::uint64_t budget) {
    if (!can_reach(game_ns)) {
        return false;
    }
    simulation();
    // A world's first step, however short, announces the weather and runs the tick at the starting time.
    if (state.begun == 0) {
        events.raise({EventKind::weather_changed, state.now(), {}, {}, {}, {}, state.environment.weather});
        run_tick();
        state.begun = 1;
    }
    // If a long skip ends on the way, stop there to give people their bodies back.
    if (const std::int64_t ends = state.sight.skip_ends_ns; ends != 0 && ends <= game_ns) {
        if (!run_ticks_to(std::max(ends, state.clock.game_ns), budget)) {
            return true;
        }
        skip_unseen_until(ends);
    }
    run_ticks_to(game_ns, budget);
    editor.tend();
    if constexpr (has_asserts) {
        audit_when_due();
    }
    return true;
}

bool World::run_ticks_to(std::int64_t game_ns, std::uint64_t& budget) {
    // A step brings the navigator's tables a slice nearer to date, and a long one does so every few ticks.
    constexpr std::size_t ticks_a_slice = 16;
    std::size_t ticks = 0;
    for (std::int64_t next = next_tick_ns(); next <= game_ns; next = next_tick_ns()) {
        if (budget == 0) {
            return false;
        }
        if (++ticks % ticks_a_slice == 0) {
            editor.tend();
        }
        state.clock.advance_to(next);
        budget -= std::clamp<std::uint64_t>(run_tick(), 1, budget);
    }
    state.clock.advance_to(game_ns);
    return true;
}

void World::audit_when_due() {
    // An audit reads every table, so it waits until the steps have done about as much work as the audit will.
    if (work_since_audit_ < state.people.size() + map.places.size()) {
        return;
    }
    work_since_audit_ = 0;
    try {
        save::audit_state(content, navigator, state);
    } catch (const TextError& error) {
        POPULACE_FAIL(error.message.c_str());
    }
}

void World::skip_unseen_until(std::int64_t game_ns) {
    if (game_ns > state.clock.game_ns) {
        state.sight.skip_ends_ns = game_ns;
        bodies::recall_bodies(simulation());
    } else if (std::exchange(state.sight.skip_ends_ns, 0) != 0) {
        fill_scene();
    }
}

void World::fill_scene() {
    if (const Simulation& sim = simulation(); sim.body_lod) {
        // The first pass takes the bodies of people who are left behind, which makes room in the pool. The second lends
        // bodies to the extras that the systems have added.
        sim.body_lod->fill({});
        sim.systems.call(&System::fill);
        sim.body_lod->fill({});
    }
}

void World::set_scale(double scale) {
    const std::int64_t before = state.clock.scale;
    state.clock.set_scale(scale);
    // On a faster clock a walk ends later in game time. Anything that relied on the walk ending first needs a timer of
    // its own, and people have to set out sooner for their commitments.
    if (state.clock.scale > before) {
        wakes_.raise(Alarm::everyone);
        sim_.systems.call(&System::reconsider);
    }
}

/// Returns the earliest time that any timer or system asks for. Passing over the ticks before it changes no result.
std::int64_t World::next_tick_ns() const {
    const GameTime soonest = state.now() + 1;
    GameTime game = wakes_.busy() || state.vars.changed != 0
                        ? soonest
                        : std::min(GameTime{timers_.game.next(soonest.count)}, state.environment.next_tick);
    if (!state.sites.orders.empty()) {
        game = std::min(game, std::max(state.sites.next_edit, soonest));
    }
    PlayTime play{timers_.play.next(state.clock.play.count + 1)};
    if (wakes_.is_sweeping_bodies() || state.edit_sweep.rows_left > 0) {
        play = state.clock.play + 1;
    }
    for (const std::unique_ptr<System>& system : sim_.systems.all()) {
        game = std::min(game, system->next_tick());
        play = std::min(play, system->next_play_tick());
    }

    return std::min({game.count * Clock::ns_per_second,
                     play == PlayTime::never() ? INT64_MAX : state.clock.game_ns_at(play), wakes_.next_slice_ns(),
                     sim_.body_lod ? sim_.body_lod->next_tick_ns() : INT64_MAX});
}

std::size_t World::run_tick() {
    const Clock& clock = state.clock;
    const bool game_tick = clock.game_ns % Clock::ns_per_second == 0;
    profiler.enter("environment");
    tick_environment();
    profiler.enter("waking");
    const bool play_tick = clock.play_ceiling() == clock.play;
    const std::span<const std::uint32_t> woken = wakes_.gather(game_tick, play_tick);
    updater_.update_all(woken);
    profiler.enter("choosing");
    updater_.choose_all();
    if (game_tick) {
        profiler.enter("rules and extras");
        tick_systems();
    }
    if (game_tick && !state.sites.orders.empty() && state.sites.next_edit <= state.now()) {
        profiler.enter("map edits");
        editor.carry_out_orders();
    }
    if (play_tick && state.edit_sweep.rows_left > 0) {
        profiler.enter("map edits");
        EditSweeper(sim_).take_slice();
    }
    if (play_tick) {
        profiler.enter("scenes and groups");
        sim_.systems.call(&System::play_tick);
    }
    if (sim_.body_lod) {
        sim_.body_lod->tick(play_tick);
    }
    profiler.enter(nullptr);
    work_since_audit_ += woken.size() + 1;
    return woken.size();
}

/// Reacts to any variable of the world that has changed, and then runs each system's game tick.
void World::tick_systems() {
    if (std::exchange(state.vars.changed, 0) != 0) {
        wakes_.raise(record_triggers(content, map, state));
        call_modules(content.modules, &Module::conditions_changed, state);
        editor.follow_footprints();
    }
    sim_.systems.call(&System::tick);
}

/// Updates opening hours and, when they are due, the weather and light. Wakes the people whom a change affects.
void World::tick_environment() {
    availability_.refresh_hours(state.now());
    if (state.now() < state.environment.next_tick) {
        return;
    }
    if (update_environment(content, map, state)) {
        events.raise({EventKind::weather_changed, state.now(), {}, {}, {}, {}, state.environment.weather});
    }
    wakes_.raise(record_influences(content, map, state));
    call_modules(content.modules, &Module::conditions_changed, state);
}

} // namespace populace::world

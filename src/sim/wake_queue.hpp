#pragma once

#include "sim/influences.hpp"
#include "sim/timers.hpp"

namespace populace::inline sim {

/// Decides who is woken for a turn in each tick, within a budget counted in people. The world calls `gather` once a
/// tick. People whose timers are due beyond the budget wait in a backlog. After a change in the environment, a sweep
/// wakes the people whom it may affect, spread over several ticks.
class WakeQueue {
public:
    WakeQueue(State& state, Timers& timers);

    /// Sets the timers of a world that is just starting, so that its first choices are spread over ticks by the budget.
    void schedule_first_choices();
    /// Fills the timer wheels from the people's rows, for a state that has just been made or loaded.
    void rebuild_timers();
    /// Starts a sweep that wakes the people whom the alarm names.
    void raise(Alarm alarm);

    /// Returns true if a backlog or a sweep gives the next game tick work, whatever the timers say.
    bool busy() const;
    /// Returns true if the sweep of people with bodies gives the next play tick work.
    bool is_sweeping_bodies() const { return state_.backlog.sweep_bodies > 0; }
    /// Returns the game time in nanoseconds of the next slice, or `INT64_MAX` if nobody waits for one. A large world
    /// that is watched takes a game tick's turns in slices, to spread them over rendered frames.
    std::int64_t next_slice_ns() const;
    /// Returns the indexes of the people to wake in the present tick, in order. The two flags say which clocks tick at
    /// this instant. The list is valid until the next call.
    std::span<const std::uint32_t> gather(bool game_tick, bool play_tick);

private:
    void take_due(TimerWheel& wheel, std::uint32_t tick, const auto& timer_of);
    void take_backlog();
    void take_sweep();
    void take_bodies();
    void take_slice();

    State& state_;
    Timers& timers_;
    std::size_t budget_;           ///< How many people a tick may wake, and its sweep may pass.
    std::size_t timer_budget_ = 0; ///< How many of those timers may wake in this tick.
    Array<std::uint32_t> batch_;   ///< The people to wake in this tick.
    Array<std::uint32_t> due_;     ///< The entries just taken from a timer wheel.
    Array<std::uint32_t> spare_;   ///< Scratch room for sorting.
};

} // namespace populace::inline sim

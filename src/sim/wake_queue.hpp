#pragma once

#include "sim/influences.hpp"
#include "sim/timers.hpp"

namespace populace::inline sim {

/// Decides who is woken in each tick, within a budget counted in people.
class Wakes {
public:
    Wakes(State& state, Timers& timers);

    /// Sets the timers of a new world, so that its first choices are spread over ticks like any mass reaction.
    void schedule_first_choices();
    /// Files every timer of a state that was just made or loaded.
    void rebuild_timers();
    void raise(Alarm alarm);

    /// Whether the next game tick has work whatever the timers say.
    bool busy() const;
    /// Likewise the next play tick.
    bool is_sweeping_bodies() const { return state_.backlog.sweep_bodies > 0; }
    /// When the next slice is due, if anyone is waiting for one.
    std::int64_t next_slice_ns() const;
    /// Those to wake in the tick that the clock stands on, in order of id.
    std::span<const std::uint32_t> gather(bool game_tick, bool play_tick);

private:
    void take_due(TimerWheel& wheel, std::uint32_t tick, const auto& timer_of);
    void take_backlog();
    void take_sweep();
    void take_bodies();
    void take_slice();

    State& state_;
    Timers& timers_;
    std::size_t budget_;
    Array<std::uint32_t> batch_;
    Array<std::uint32_t> due_;
    Array<std::uint32_t> spare_;
};

} // namespace populace::inline sim

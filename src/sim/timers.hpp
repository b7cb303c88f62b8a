// The indexes that say whom to wake. `Scheduler` writes them, and `WakeQueue` reads them at each tick.

#pragma once

#include "core/timer_wheel.hpp"
#include "model/state.hpp"

namespace populace::inline sim {

/// Returns true if the world is large enough, while it is watched, to spread the turns of a game tick over the rendered
/// frames until the next. It counts the rows of people, which include those that the game has added and are saved as
/// they are, so a loaded world gives the same answer.
inline bool is_large(const State& state) { return state.people.size() > 50'000; }

/// People by the time of their timer on each clock, and by being outdoors. It can be rebuilt from the people's rows.
struct Timers {
    TimerWheel game;
    TimerWheel play;
    Array<std::uint64_t> exposed; ///< One bit for each person, set while they are not sheltered.

    explicit Timers(std::size_t people) : game(people), play(people / 4), exposed((people / 64) + 1) {}

    void make_room(std::size_t people) { exposed.resize((people / 64) + 1); }
    void set_exposed(PersonId id, bool outdoors_now) {
        std::uint64_t& word = exposed[id.index / 64];
        word = outdoors_now ? word | bit(id.index % 64) : word & ~bit(id.index % 64);
    }
    bool is_exposed(std::uint32_t person) const { return (exposed[person / 64] & bit(person % 64)) != 0; }
};

} // namespace populace::inline sim

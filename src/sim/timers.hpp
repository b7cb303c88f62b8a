#pragma once

#include "core/timer_wheel.hpp"
#include "model/state.hpp"

namespace populace::inline sim {

/// Whether a world, while it is watched, spreads the work of a tick over the frames until the next.
/// It goes by the rows of people, which include those whom the game has added and are saved as they are.
inline bool is_large(const State& state) { return state.people.size() > 50'000; }

/// Who to wake: by time on each clock, and by being outdoors. An index that can be rebuilt from the people.
struct Timers {
    TimerWheel game;
    TimerWheel play;
    Array<std::uint64_t> exposed; ///< One bit for each person.

    explicit Timers(std::size_t people) : game(people), play(people / 4), exposed((people / 64) + 1) {}

    void make_room(std::size_t people) { exposed.resize((people / 64) + 1); }
    void set_exposed(PersonId id, bool outdoors_now) {
        std::uint64_t& word = exposed[id.index / 64];
        word = outdoors_now ? word | bit(id.index % 64) : word & ~bit(id.index % 64);
    }
    bool is_exposed(std::uint32_t person) const { return (exposed[person / 64] & bit(person % 64)) != 0; }
};

} // namespace populace::inline sim

#pragma once

#include "sim/simulation.hpp"
#include "sim/timers.hpp"

namespace populace::inline sim {

/// Sets the timers that wake people for a turn. Each person has one on the game clock, and one on the play clock, which
/// times walks. Nobody is polled, so whatever changes a person's plans has to set a timer. Waking a person early is
/// always harmless.
class Scheduler : KernelPart {
public:
    Scheduler(Simulation& owner, Timers& timers) : KernelPart(owner), timers_(timers) {}

    /// Wakes the person at the next game tick.
    void wake_next_tick(PersonId id);
    /// Sets the person's game timer to the earliest of: the end of their stage, a need crossing a threshold, `retry`,
    /// and `longest_sleep` from this moment. A person who is in no stage is woken at the next tick.
    void schedule_wake(PersonId id, GameTime retry);
    /// Moves the end of the person's walk, or of a stay in play time.
    void set_play_timer(PersonId id, PlayTime time);
    /// Adds the person's `play_wake`, which the caller has just set, to the timer wheel.
    void file_play_timer(PersonId id) { file(timers_.play, state.people[id].play_wake.count, id); }
    /// Changes the person's exposure, and the index by which a change of weather wakes those who are outdoors.
    void expose(PersonId id, Exposure exposure) {
        Person& person = state.people[id];
        if (sim.speculation == nullptr &&
            (exposure == Exposure::sheltered) != (person.exposure == Exposure::sheltered)) {
            timers_.set_exposed(id, exposure != Exposure::sheltered);
        }
        person.exposure = exposure;
    }
    /// Makes room in the timers for a person who has just been added, and wakes them at the next game tick.
    void add_person(PersonId id);

private:
    /// Adds a timer to a wheel, except on a worker thread. If a worker's turn is kept, its timers are added afterwards
    /// from the person's row.
    void file(TimerWheel& wheel, std::uint32_t tick, PersonId id) {
        if (sim.speculation == nullptr) {
            wheel.add(tick, id.index);
        }
    }

    Timers& timers_;
};

} // namespace populace::inline sim

#pragma once

#include "sim/simulation.hpp"
#include "sim/timers.hpp"

namespace populace::inline sim {

/// Sets the timers that wake people. Nobody is polled, so whatever changes a person's plans has to set one.
/// Waking someone early is always harmless.
class Scheduler : KernelPart {
public:
    Scheduler(Simulation& owner, Timers& timers) : KernelPart(owner), timers_(timers) {}

    /// Wakes the person at the next game tick.
    void wake_next_tick(PersonId id);
    /// Sets the person's game timer to the first thing that needs attention: the end of their stage, a need that
    /// crosses a threshold, or `retry`.
    void schedule_wake(PersonId id, GameTime retry);
    /// Moves the end of the person's walk, or of a stay in play time.
    void set_play_timer(PersonId id, PlayTime time);
    /// Has the person woken at their `play_wake`, which has just been set.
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
    /// For someone who has just been added: files them, and wakes them at the next game tick.
    void add_person(PersonId id);

private:
    /// A worker thread files nothing. The timers of a turn that stands are filed afterwards, from the person's row.
    void file(TimerWheel& wheel, std::uint32_t tick, PersonId id) {
        if (sim.speculation == nullptr) {
            wheel.add(tick, id.index);
        }
    }

    Timers& timers_;
};

} // namespace populace::inline sim

// Sets the timers that wake people, since nobody is polled. Each person has a timer on the game clock (`Person::wake`)
// and one on the play clock (`Person::play_wake`), which times walks. To "file" a timer is to add it to a timer wheel.
// Entries are never removed: one that no longer matches the person's row is ignored when its tick comes.

#include "sim/scheduler.hpp"

#include "sim/interrupts.hpp"
#include "sim/need_curves.hpp"

namespace populace::inline sim {

void Scheduler::wake_next_tick(PersonId id) {
    Person& person = state.people[id];
    if (person.wake != state.now() + 1) {
        person.wake = state.now() + 1;
        file(timers_.game, person.wake.count, id);
    }
}

void Scheduler::schedule_wake(PersonId id, GameTime retry) {
    Person& person = state.people[id];
    GameTime wake = state.now();
    if (person.flags.has(PersonFlag::in_stage)) {
        wake = sim.interrupts.next_crossing(id, std::min({person.ends, retry, state.now() + longest_sleep(content)}));
    }
    wake = std::max(wake, state.now() + 1);
    if (person.play_wake != PlayTime::never() &&
        state.clock.game_ns_at(person.play_wake) < wake.count * Clock::ns_per_second) {
        // The play timer comes first, and the turn that it causes will set the game timer again.
        person.wake = GameTime::never();
    } else if (wake != person.wake) {
        person.wake = wake;
        file(timers_.game, wake.count, id);
    }
}

void Scheduler::set_play_timer(PersonId id, PlayTime time) {
    state.people[id].play_wake = time;
    if (time > state.clock.play) {
        file_play_timer(id);
    }
}

void Scheduler::add_person(PersonId id) {
    timers_.make_room(state.people.size());
    timers_.set_exposed(id, state.people[id].exposure != Exposure::sheltered);
    wake_next_tick(id);
}

} // namespace populace::inline sim

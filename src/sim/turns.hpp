#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Takes one person's turn, when a timer or a change in the world has woken them. A turn has two halves. `update` moves
/// the person on through their stages, and lets interrupts and systems act on them. If that leaves them with nothing to
/// do, `commit` starts what a chooser picks.
class Turns : KernelPart {
public:
    explicit Turns(Simulation& owner) : KernelPart(owner) {}

    /// Brings the person's needs up to the present, and resets their daily counts if another day has begun. Code that
    /// reads or changes a person outside their turn must call this first.
    void catch_up(PersonId id);
    /// Calls `look` with the person caught up, and then puts them back as they were, so that looking changes nothing.
    void peek(PersonId id, const auto& look) {
        const Person person = state.people[id];
        std::array<Level, limits::needs> levels{};
        std::array<DailyCount, limits::options> counts{};
        std::ranges::copy(state.needs[id], levels.begin());
        std::ranges::copy(state.counts[id], counts.begin());
        catch_up(id);
        look();
        state.people[id] = person;
        std::copy_n(levels.begin(), state.needs.width, state.needs[id].begin());
        std::copy_n(counts.begin(), state.counts.width, state.counts[id].begin());
    }
    /// Takes the first half of a turn. Returns true if the person is left with a choice to make.
    bool update(PersonId id);
    /// Runs `update` outside the tick's own round of turns. Any choice is left to the next tick.
    void update_now(PersonId id);
    /// Starts what the person chose. Returns false if another person has taken its slot or its goods since the choice,
    /// and this person must choose again.
    bool commit(PersonId id, const Intent& intent);
    /// Starts the activity that the game has chosen for a person who was waiting for that answer. `decision` lists the
    /// person's candidates. Returns false if the activity is ruled out.
    bool start_chosen(PersonId id, ActivityId activity, Decision& decision);
    /// Has a person who has no activity stand still for a few minutes.
    void idle(PersonId id);
    /// Takes back the cold row (extra storage, lent on demand) of a person with nothing to do, unless it is still in
    /// use.
    void tidy(PersonId id);
    /// Marks activities as in demand because the person found no slot for them. `options` has one bit for each option.
    void note_demand(PersonId id, std::uint64_t options);

private:
    GameTime look_round(PersonId id);
};

} // namespace populace::inline sim

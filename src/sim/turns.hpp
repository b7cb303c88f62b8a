#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Takes one person's turn. A turn has two halves: `update` moves the person on through their stages and lets
/// interrupts and systems act on them, and if that leaves them with nothing to do, `commit` starts what a chooser
/// picks.
class Turns : KernelPart {
public:
    explicit Turns(Simulation& owner) : KernelPart(owner) {}

    /// Settles the person's needs, and resets their daily counts if a new day has begun. Code that reads or changes
    /// someone whose turn it is not must call this first.
    void catch_up(PersonId id);
    /// The first half of a turn. Returns true if the person is left with a choice to make.
    bool update(PersonId id);
    /// As `update`, outside the tick's own round of turns. Any choice is left to the next tick.
    void update_now(PersonId id);
    /// Starts what the person chose. Returns false if its slot or its goods have gone since, and they must choose
    /// again.
    bool commit(PersonId id, const Intent& intent);
    /// Starts the activity that the game has chosen for someone who was waiting for that. `decision` lists their
    /// candidates. Returns false if the activity is ruled out.
    bool start_chosen(PersonId id, ActivityId activity, Decision& decision);
    /// Has someone whose stack is empty stand still for a few minutes.
    void idle(PersonId id);
    /// Takes back the cold row of someone with nothing to do, unless it is still of use.
    void tidy(PersonId id);
    /// Notes that the person wanted these options, one bit each, and found no slot.
    void note_demand(PersonId id, std::uint64_t options);

private:
    GameTime look_round(PersonId id);
};

} // namespace populace::inline sim

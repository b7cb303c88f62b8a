#pragma once

#include "sim/simulation.hpp"

namespace populace::inline sim {

/// The stay or the walk that someone was in when a save was made, in the terms of the present content.
struct SavedStage {
    Frame frame; ///< It has no activity if they idled, roamed or walked by order.
    Seat seat;
    bool lost_slot = false; ///< The described slot that they held has gone.
    GameTime ends;
    PlayTime play_ends;
    std::optional<Location> goal; ///< Of their walk. `trip` and `exposure` count only with this.
    Trip trip;
    Exposure exposure = Exposure::walking;
};

/// Runs the stages of each person's top activity, one after another. It knows a stage only by its `Verb`.
class StageRunner : KernelPart {
public:
    explicit StageRunner(Simulation& owner) : KernelPart(owner) {}

    // For verbs and systems.

    /// Has the person stay where they are until a time on either clock. Returns `Progress::running`.
    Progress hold(PersonId id, GameTime ends, PlayTime play_ends = PlayTime::never());
    /// Has the person's stay end at the next tick, as if its time were up.
    void hurry(PersonId id);
    /// Ends the person's stay or walk now, where they have got to, and carries on from that result.
    void end_stage(PersonId id, Progress result);
    /// Leaves the stage before its end, and begins nothing. Someone who was walking stops where they have got to.
    void break_off(PersonId id);
    /// Has someone who is staying without a described slot, because all were taken, step into one that has come free.
    void reseat(PersonId id);
    /// Calls the verb of the top frame's present stage.
    Progress begin_stage(PersonId id);
    /// Carries on from the result of a stage, until some stage takes time or the stack is empty.
    void proceed(PersonId id, Progress progress);
    /// After a change of content: puts someone back into their stay, or into their walk from where they stand. Returns
    /// false, with nothing done, if their place is now full or their goal is out of reach.
    bool restore(PersonId id, const SavedStage& saved);

    // For the other parts of the kernel.

    /// Whether the stay or the walk that the person is in has ended.
    Progress check_stage(PersonId id);
    /// Marks the person as being in a stay or a walk whose timers have been set.
    void enter_stage(PersonId id, Exposure exposure);
    /// Undoes that. It does nothing for someone who is in no stage.
    void leave_stage(PersonId id);
    /// Before a pause: keeps in the top frame what is needed to carry on with its stage later.
    void note_progress(PersonId id);

private:
    /// False if this is a worker thread and the stage's verb needs the main one. The turn is then abandoned.
    bool may_run(const Stage& stage) const { return stage.verb->is_self_contained || !sim.abandon_speculation(); }
    Progress next_stage(PersonId id);
    std::optional<Progress> check_request(PersonId id);
    /// Tells the game that a stay is over, if one is under way.
    void stop_running(PersonId id);
    /// As `stop_running`, for a stay that is cut short. The person's body plays the stage's `exit`.
    void tear_away(PersonId id);
};

} // namespace populace::inline sim

// Moves people through the stages of their activities, for turns, verbs and systems. A stage that takes time is either
// a walk or a stay, which is time spent in one place. A frame is one activity on a person's stack.

#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// The stay or the walk that someone was in when a save was made, in the terms of the present content.
struct SavedStage {
    Frame frame; ///< It has no activity if the person idled, roamed or walked by order.
    Seat seat;
    bool lost_slot = false; ///< The described slot that the person held, such as a chair, no longer exists.
    GameTime ends;
    PlayTime play_ends;
    std::optional<Location> goal; ///< The end of the walk, or nothing for a stay. Only a walk uses the next two.
    Trip trip;
    Exposure exposure = Exposure::walking;
};

/// Runs the stages of each person's top activity, one after another. It knows a stage only by its `Verb`.
class StageRunner : KernelPart {
public:
    explicit StageRunner(Simulation& owner) : KernelPart(owner) {}

    // For verbs and systems.

    /// Has the person stay where they are until `ends` on the game clock or `play_ends` on the play clock, whichever
    /// comes first. Returns `Progress::running`.
    Progress hold(PersonId id, GameTime ends, PlayTime play_ends = PlayTime::never());
    /// Notes why a stage fails, and returns `Progress::failed`, which must come from nowhere else. The next `proceed`
    /// reports the cause, so return the result at once.
    Progress fail(const StageFailure& failure) {
        failure_ = failure;
        return Progress::failed;
    }
    /// Does `fail` for a person whose place has closed, or has lost its staff.
    Progress fail_as_shut(PersonId id);
    /// Has the person's stay end at the next tick, as if its time were up.
    void hurry(PersonId id);
    /// Ends the person's stay or walk at once, where they have got to, and carries on as if the stage had given
    /// `result`. For a failure, that is the result of `fail`.
    void end_stage(PersonId id, Progress result);
    /// Leaves the stage before its end, and begins nothing else. A walker stops where they have got to.
    void break_off(PersonId id);
    /// Moves a person into a described slot, such as a chair, that has come free, if they are staying without one
    /// because all were taken.
    void reseat(PersonId id);
    /// Begins the top frame's present stage by calling its verb, unless a system gives the stage's result first.
    Progress begin_stage(PersonId id);
    /// Carries on from the result of a stage, until some stage takes time or the stack is empty.
    void proceed(PersonId id, Progress progress);
    /// After a change of content, puts the person back into their stay, or into their walk from where they stand.
    /// Returns false, with nothing done, if their place is full or their goal is out of reach.
    bool restore(PersonId id, const SavedStage& saved);

    // For the other parts of the kernel.

    /// Returns how the person's stay or walk stands. If a walk has reached its end, this also leaves the stage.
    Progress check_stage(PersonId id);
    /// Marks the person as being in a stay or a walk. The caller must have set `ends` and `play_wake`.
    void enter_stage(PersonId id, Exposure exposure);
    /// Undoes `enter_stage`, and cancels any request that the stage waits for. Does nothing if the person is in no
    /// stage.
    void leave_stage(PersonId id);
    /// Stores in the top frame, before a pause, what is needed to resume its stage, such as the time left.
    void note_progress(PersonId id);

private:
    /// Returns false, and abandons the speculative turn, if this is a worker thread and the verb needs the main thread.
    bool may_run(const Stage& stage) const { return stage.verb->is_self_contained || !sim.abandon_speculation(); }
    Progress next_stage(PersonId id);
    std::optional<Progress> check_request(PersonId id);
    /// Tells the game that a stay is over, if one is under way.
    void stop_running(PersonId id);
    /// Does as `stop_running` for a stay that is cut short, and has the person's body play the stage's `exit`
    /// animation.
    void tear_away(PersonId id);

    StageFailure failure_; ///< From the last call of `fail`.
};

} // namespace populace::inline sim

#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Starts, pauses, resumes and ends activities. Each person has a stack of frames, one for each activity under way: the
/// top frame runs, and those below it were paused by something more pressing. Every way of ending an activity passes
/// through `end_activity`. A stay is a stage that the person spends in one place, as opposed to a walk.
class ActivityStack : KernelPart {
public:
    explicit ActivityStack(Simulation& owner) : KernelPart(owner) {}

    /// Starts an activity in the person's top frame, which must be blank. `option` is a position in
    /// `Archetype::options`, and `goal` is the place where the activity begins, if it has one.
    void start(PersonId id, std::uint8_t option, nav::Reach goal, FrameFlags flags);
    /// Pauses what the person is doing, and starts the candidate on top of it. `cause`, `row` and `other` go into the
    /// `Decision` that explains the activity to the game.
    void push(PersonId id, const Candidate& candidate, FrameFlags flags, Cause cause, std::size_t row,
              PersonId other = {});
    /// Makes the person's top frame a guest's copy of the activity and stage that `host` is in. The frame ends with the
    /// last of the stages that are done together. The caller then starts a stay or a walk.
    void start_as_guest(PersonId id, PersonId host, Cause cause);
    /// Starts the logged decision that explains the person's top frame. Returns null unless the game watches the
    /// person.
    Decision* begin_decision(PersonId id, Cause cause);

    /// Leaves the top frame blank, by pausing its activity or, if that cannot be paused, by aborting it. `next` is the
    /// activity that is to take over.
    void pause(PersonId id, ActivityId next);
    /// Resumes the highest paused activity that can still go on, and aborts those above it. Given a `failure`,
    /// aborts them all. Returns the progress of the walk back to the activity, or nothing if no activity is left.
    std::optional<Progress> resume(PersonId id, const StageFailure& failure = {});

    /// Removes the top frame and frees its slot. The person must have left the frame's stage already. `failure` says
    /// why the outcome is not `done`.
    void end_activity(PersonId id, Outcome outcome, const StageFailure& failure = {});
    /// Ends the person's stay early, as closing time would. If the stay is the last stage, the activity ends as done.
    /// Does nothing to an ordered activity, a stage that waits for the game, or a verb that cannot be cut short.
    void finish_stay(PersonId id);
    /// Ends every activity of the person: the top one as done if `finish_stay` can do that, and the rest as aborted.
    void clear_stack(PersonId id, const StageFailure& failure = {FailureCause::called_away});
    /// Like `clear_stack`, for a person who is called away to that option of theirs.
    void clear_for(PersonId id, std::uint8_t option);
    /// Ends every activity of the person as aborted.
    void abort_stack(PersonId id, const StageFailure& failure = {FailureCause::called_away});

    /// Pauses the whole stack and moves its frames to the end of `suspended`, from the bottom up. Each is marked with
    /// `owner`, which is the id of the order that the frames belong to, or 0 for the person's own activities.
    void suspend(PersonId id, std::uint32_t owner, std::vector<SuspendedFrame>& suspended);
    /// Puts frames from `suspend` back on an empty stack. If `resumes` is true, resumes the highest frame that can
    /// still go on. Otherwise aborts them all.
    void resume_suspended(PersonId id, std::span<const SuspendedFrame> frames, bool resumes);

private:
    bool can_pause(PersonId id) const;
    std::optional<Progress> take_up(PersonId id, const Frame& paused, StageFailure failure);
    Event ending_event(EventKind kind, PersonId id, Outcome outcome, const StageFailure& failure) const;
    void log_failure(PersonId id, Outcome outcome, const StageFailure& failure);
    void back_off(PersonId id, Outcome outcome, const StageFailure& failure);
};

} // namespace populace::inline sim

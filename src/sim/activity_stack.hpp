#pragma once

#include "sim/decision.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Starts, pauses, resumes and ends activities. Each person has a stack of frames: the top one runs, and those below it
/// were paused by something more pressing. Every way of ending an activity passes through `end_activity`.
class ActivityStack : KernelPart {
public:
    explicit ActivityStack(Simulation& owner) : KernelPart(owner) {}

    /// Starts one of the person's options in their top frame, which must be blank.
    void start(PersonId id, std::uint8_t option, nav::Reach goal, FrameFlags flags);
    /// Pauses what the person is doing, and starts the candidate on top of it. `cause`, `row` and `other` go into
    /// the decision that `why` shows.
    void push(PersonId id, const Candidate& candidate, FrameFlags flags, Cause cause, std::size_t row,
              PersonId other = {});
    /// Makes the person's top frame a copy of the stage that `host` is in. It ends when the host's shared stages do.
    /// The caller then starts a stay or a walk.
    void start_as_guest(PersonId id, PersonId host, Cause cause);
    /// Starts the record of why the person's top frame is there. Null unless the game watches the person.
    Decision* begin_decision(PersonId id, Cause cause);

    /// Leaves the top frame blank, by pausing its activity or, if that cannot wait, by aborting it.
    void pause(PersonId id);
    /// Takes up the highest paused activity that still makes sense, and aborts those above it. Without `wanted` it
    /// aborts them all. Returns nothing if no activity is left.
    std::optional<Progress> resume(PersonId id, bool wanted = true);

    /// Removes the top frame, whose stage must have been left, and frees its slot.
    void end_activity(PersonId id, Outcome outcome);
    /// If the top frame is in its last stay, ends it as done, as closing time would. An ordered activity is left alone.
    void finish_stay(PersonId id);
    /// Ends all that the person is doing: first as `finish_stay` does, and the rest as aborted.
    void clear_stack(PersonId id);
    /// Ends all that the person is doing as aborted.
    void abort_stack(PersonId id);

    /// Pauses the whole stack and moves its frames to the end of `suspended`, from the bottom up, marked with `owner`.
    void suspend(PersonId id, std::uint32_t owner, std::vector<SuspendedFrame>& suspended);
    /// Puts such frames back on an empty stack. With `resumes` it takes up the highest that still makes sense, and
    /// otherwise it aborts them all.
    void resume_suspended(PersonId id, std::span<const SuspendedFrame> frames, bool resumes);

private:
    bool can_pause(PersonId id) const;
    std::optional<Progress> take_up(PersonId id, const Frame& paused, bool wanted);
    void back_off(PersonId id, Outcome outcome);
};

} // namespace populace::inline sim

#pragma once

#include "model/activity.hpp"

namespace populace::inline sim {

/// The kernel's interface to the level of detail for bodies. People near an observer are lent a body, which walks step
/// by step, while everyone else is only timers. The kernel reports here whatever may change who can be seen. The
/// `bodies` feature implements this class, and a world has no instance until it has had an observer.
class BodyLod {
public:
    BodyLod() = default;
    BodyLod(const BodyLod&) = delete;
    BodyLod(BodyLod&&) = delete;
    BodyLod& operator=(const BodyLod&) = delete;
    BodyLod& operator=(BodyLod&&) = delete;
    virtual ~BodyLod() = default;

    /// Reports that the person has begun a stay or a walk, or has been put somewhere.
    virtual void moved(PersonId id) = 0;
    /// Reports the same of many people at once, which is faster.
    virtual void moved(std::span<const PersonId> people) = 0;
    /// Reports that the person has been lent a body, or has lost one.
    virtual void changed_form(PersonId id) = 0;
    /// Reports that the spots of those who stay, or whose walks begin or end, within `radius` metres may have shifted.
    virtual void ground_shifted(Point point, double radius) = 0;
    /// Reports that a person with a body has left their stage early, and might not begin another at once.
    virtual void halted(PersonId id) = 0;
    /// Plays the stage's `exit` animation on the body of a person whose stay has been cut short.
    virtual void play_exit(PersonId id, const Stage& stage) = 0;
    /// Reports that the timer of a walk has run out for a person with a body, who may not have arrived yet.
    virtual void overdue(PersonId id) = 0;
    /// Offers bodies at once, even in plain view of an observer: to one person or, if `id` is none, to everyone in
    /// sight.
    virtual void fill(PersonId id) = 0;
    /// Fills the empty list `out` with the people who are outdoors, have no body and are within `radius` metres, each
    /// once and in order of id. Walkers whose routes the tick's budget has deferred are added if they might be within
    /// the radius. `at_once` defers nobody, and must be true between ticks.
    virtual void gather(Point point, double radius, Array<std::uint32_t>& out, bool at_once) = 0;
    /// Adds to `out` everyone who stays, or whose walk ends, within `radius` metres. It may add other people too, and
    /// may add a person more than once.
    virtual void gather_bound_for(Point point, double radius, Array<std::uint32_t>& out) const = 0;
    /// Runs at the end of every tick. `of_play` is true if the tick is one of the play clock. As with a system's tick,
    /// running before the time of `next_tick_ns` must do no harm.
    virtual void tick(bool of_play) = 0;
    /// Returns the game time, in nanoseconds, at which `tick` must next run.
    virtual std::int64_t next_tick_ns() const = 0;
};

} // namespace populace::inline sim

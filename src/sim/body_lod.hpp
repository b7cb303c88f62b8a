#pragma once

#include "model/activity.hpp"

namespace populace::inline sim {

/// Keeps track of who may be seen. There is none until the world has had an observer.
class BodyLod {
public:
    BodyLod() = default;
    BodyLod(const BodyLod&) = delete;
    BodyLod(BodyLod&&) = delete;
    BodyLod& operator=(const BodyLod&) = delete;
    BodyLod& operator=(BodyLod&&) = delete;
    virtual ~BodyLod() = default;

    /// They have begun a stay or a walk, or have been put somewhere.
    virtual void moved(PersonId id) = 0;
    /// Likewise for many, which is faster.
    virtual void moved(std::span<const PersonId> people) = 0;
    /// They have been lent a body, or have lost one.
    virtual void changed_form(PersonId id) = 0;
    /// Someone with a body has left their stage early, and may not begin another at once.
    virtual void halted(PersonId id) = 0;
    /// Someone with a body has been torn away from a stay that has an `exit`, and now shows that.
    virtual void play_exit(PersonId id, const Stage& stage) = 0;
    /// Their timer has run out on a walk with a body.
    virtual void overdue(PersonId id) = 0;
    /// Looks round at once, and offers bodies even in plain view: to one person or, with none, to everyone.
    virtual void fill(PersonId id) = 0;
    /// Adds to an empty list, each once and in order, those without a body who are out of doors within the radius.
    /// Walkers whose routes the tick's budget has deferred are added too, if they may be. Between ticks it must be
    /// asked `at_once`, which defers nobody.
    virtual void gather(Point point, double radius, Array<std::uint32_t>& out, bool at_once) = 0;
    /// Adds everyone whose stay or goal is within the radius, among others, and some more than once.
    virtual void gather_bound_for(Point point, double radius, Array<std::uint32_t>& out) const = 0;
    /// The end of any tick. As with a feature's, it must be harmless before the game time of `next_tick_ns`.
    virtual void tick(bool of_play) = 0;
    virtual std::int64_t next_tick_ns() const = 0;
};

} // namespace populace::inline sim

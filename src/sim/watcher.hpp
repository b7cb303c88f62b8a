#pragma once

#include "core/tables.hpp"

namespace populace::inline sim {

/// Is told of each change to what rules and interrupts read, so that it sees conditions that are soon over.
/// A world has one only if it has rules, or interrupts that read goods or variables.
class Watcher {
public:
    Watcher() = default;
    Watcher(const Watcher&) = delete;
    Watcher(Watcher&&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    Watcher& operator=(Watcher&&) = delete;
    virtual ~Watcher() = default;

    /// These two bracket a change, and may nest. Conditions are looked at as the outermost one ends, so nothing sees
    /// a sale half made.
    virtual void begin_change() = 0;
    virtual void end_change() = 0;
    /// The holder's goods, variables or needs are about to change. Without a holder, the world's variables or the
    /// things on the ground are.
    virtual void touch(Holder holder) = 0;
    /// Someone has come to the place or left it. This is looked at as the tick ends, so a person who goes straight on
    /// to another activity there has not left.
    virtual void presence_changed(PlaceId place) = 0;
    /// One bit for each interrupt whose condition has held for the person since they were last woken, even if it no
    /// longer does.
    virtual std::uint64_t take_brief_interrupts(PersonId id) = 0;
};

} // namespace populace::inline sim

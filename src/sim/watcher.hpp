#pragma once

#include "core/tables.hpp"

namespace populace::inline sim {

/// Is told of each change to what rules and interrupts read, so that it sees conditions that hold only briefly. The
/// `rules` feature implements it, and other code reports to it through `Changes`. A world has a watcher only if it has
/// rules, or interrupts that read goods or variables.
class Watcher {
public:
    Watcher() = default;
    Watcher(const Watcher&) = delete;
    Watcher(Watcher&&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    Watcher& operator=(Watcher&&) = delete;
    virtual ~Watcher() = default;

    /// These two bracket a change, and may nest. Conditions are tested as the outermost change ends, so that nothing
    /// sees a sale half made.
    virtual void begin_change() = 0;
    virtual void end_change() = 0;
    /// Reports that the goods, variables or needs of a person or a place are about to change. An empty holder stands
    /// for the world's variables or the dropped items.
    virtual void touch(Holder holder) = 0;
    /// Reports that someone has come to the place or left it. Conditions are tested as the tick ends, so a person who
    /// goes straight on to another activity there has not left.
    virtual void presence_changed(PlaceId place) = 0;
    /// Returns and clears the person's brief interrupts: one bit for each whose condition has held since the person was
    /// last woken, even if it no longer does.
    virtual std::uint64_t take_brief_interrupts(PersonId id) = 0;
};

} // namespace populace::inline sim

// Decides whether a door is locked against a particular person. The simulation passes a `Walker` to the navigator,
// whose searches ask it about each door on the way.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::nav {

/// Returns whether the door is locked at that time for someone without a key. The game's bolt overrides the lock's
/// hours.
inline bool is_locked(const Content& content, const Door& door, GameTime time) {
    return door.bolt == Bolt::as_written ? door.lock && content.schedules[door.lock->hours].at(time).open
                                         : door.bolt == Bolt::locked;
}

/// A person who may meet locked doors. Locks are judged at `time`, when the person sets out, and not on arrival.
struct Walker {
    const Content& content;
    const Map& map;
    const State& state;
    PersonId id;
    GameTime time;

    /// Returns whether the door is locked and the person has no key to it, either by archetype or as an item.
    bool is_barred_by(std::size_t door) const {
        const std::optional<Lock>& lock = map.doors[door].lock;
        const auto has_key = [&] {
            return std::ranges::binary_search(lock->holders, state.people[id].archetype) ||
                   std::ranges::any_of(lock->items,
                                       [this](std::size_t item) { return state.goods.held[{id}][item] > 0; });
        };
        return !(lock && has_key()) && is_locked(content, map.doors[door], time);
    }
};

} // namespace populace::nav

// Decides whether a door or a terrain is locked against a particular person. The simulation passes a `Walker` to the
// navigator, whose searches ask it about each door on the way.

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

/// A person whose routes may differ from other people's, because of locks or of their width. Locks that go by hours are
/// judged at `time`, when the person sets out, and not on arrival.
struct Walker {
    const Content& content;
    const Map& map;
    const State& state;
    PersonId id;
    GameTime time;

    float radius() const { return static_cast<float>(content.archetypes[state.people[id].archetype].radius); }

    /// Returns whether the person has a key to the lock, either by archetype or as an item.
    bool has_key(const Lock& lock) const {
        return std::ranges::binary_search(lock.holders, state.people[id].archetype) ||
               std::ranges::any_of(lock.items, [this](std::size_t item) { return state.goods.held[{id}][item] > 0; });
    }
    bool is_barred_from(TerrainId terrain) const {
        const std::optional<Lock>& lock = map.terrains[terrain].lock;
        return lock && !has_key(*lock) && content.schedules[lock->hours].at(time).open;
    }
    /// Returns whether the person may not pass the door. `inward` is from its first side to its second.
    bool is_barred_by(std::size_t row, bool inward) const {
        const Door& door = map.doors[row];
        if (!inward && (door.one_way || !door.is_link)) {
            return door.one_way;
        }
        return (is_locked(content, door, time) && !(door.lock && has_key(*door.lock))) || is_barred_from(door.terrain);
    }
};

} // namespace populace::nav

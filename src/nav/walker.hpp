#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::nav {

/// For someone without a key.
inline bool is_locked(const Content& content, const Door& door, GameTime time) {
    return door.bolt == Bolt::as_written ? door.lock && content.schedules[door.lock->hours].at(time).open
                                         : door.bolt == Bolt::locked;
}

/// Someone who may meet locked doors. Locks are judged as they stand on setting out.
struct Walker {
    const Content& content;
    const Map& map;
    const State& state;
    PersonId id;
    GameTime time;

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

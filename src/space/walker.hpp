#pragma once

#include "state/state.hpp"

namespace populace {

/// For someone without a key.
inline bool is_locked(const Definitions& definitions, const Door& door, GameTime time) {
    return door.bolt == Bolt::as_written ? door.lock && definitions.schedules[door.lock->hours].at(time).open
                                         : door.bolt == Bolt::locked;
}

/// Someone who may meet locked doors. Locks are judged as they stand on setting out.
struct Walker {
    const Definitions& definitions;
    const State& state;
    PersonId id;
    GameTime time;

    bool is_barred_by(std::size_t door) const {
        const std::optional<Lock>& lock = definitions.map.doors[door].lock;
        const auto has_key = [&] {
            return std::ranges::binary_search(lock->holders, state.people[id].cohort) ||
                   std::ranges::any_of(lock->items,
                                       [this](std::size_t item) { return state.goods.held[{id}][item] > 0; });
        };
        return !(lock && has_key()) && is_locked(definitions, definitions.map.doors[door], time);
    }
};

} // namespace populace

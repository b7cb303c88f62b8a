#pragma once

#include "state/state.hpp"

namespace populace {

/// Someone who may meet locked doors. Locks are judged as they stand on setting out.
struct Walker {
    const Definitions& definitions;
    const State& state;
    PersonId id;
    GameTime time;

    bool is_barred_by(std::size_t door) const {
        const std::optional<Lock>& lock = definitions.map.doors[door].lock;
        const Bolt bolt = definitions.map.doors[door].bolt;
        const auto has_key = [&] {
            return std::ranges::binary_search(lock->holders, state.people[id].cohort) ||
                   std::ranges::any_of(lock->items,
                                       [this](std::size_t item) { return state.goods.held[{id}][item] > 0; });
        };
        if (bolt != Bolt::as_written) {
            return bolt == Bolt::locked && !(lock && has_key());
        }
        return lock && !has_key() && definitions.schedules[lock->hours].at(time).open;
    }
};

} // namespace populace

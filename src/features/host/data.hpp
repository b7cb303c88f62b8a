// The data of the host feature, where "host" means the game that runs the library: how long the library waits for the
// game's answers, and the numbers that the game stores with people and places.

#pragma once

#include "core/time.hpp"

#include <array>

namespace populace::host {

/// The `[host]` section of a world file. Times are in play ticks.
struct HostSettings {
    std::int64_t wait = 2 * play_ticks_per_second; ///< How long a request waits for the game's answer.
    /// How long a walker whom the game moves, and who is in sight, may take beyond twice their walking time. It is also
    /// how long a body that the library steers may make no progress before it gives up.
    std::int64_t patience = 30 * play_ticks_per_second;
};

/// A number that the game has stored with a person, a place or a slot. It is keyed by serial numbers, which stay the
/// same when the content changes.
struct UserData {
    std::array<std::uint32_t, 3> key{}; ///< A person, a place and a slot, each counted from 1, with 0 for none.
    std::uint64_t value = 0;
    void fields(auto& visit) {
        visit("key", key);
        visit("value", value);
    }
};

} // namespace populace::host

#pragma once

#include "core/time.hpp"

#include <array>

/// The settings for talking to the game, and the numbers that the game stores with people and places.
namespace populace::host {

/// `[host]`. Times are in play ticks.
struct HostSettings {
    std::int64_t wait = 2 * play_ticks_per_second; ///< How long a request waits for the game's answer.
    std::int64_t patience =
        30 * play_ticks_per_second; ///< How long past twice their walking time a walker in sight may take.
};

/// A number of the game's own. It is filed by serial numbers, which a change of content leaves alone.
struct UserData {
    std::array<std::uint32_t, 3> key{}; ///< A person, a place and a slot, each from 1, or 0.
    std::uint64_t value = 0;
    void fields(auto& visit) {
        visit("key", key);
        visit("value", value);
    }
};

} // namespace populace::host

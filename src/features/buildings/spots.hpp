// Where in a building someone belongs, given what they are doing.

#pragma once

#include "features/buildings/floor_cache.hpp"
#include "sim/whereabouts.hpp"

namespace populace::buildings {

/// A spot, or else a mere cell, as for someone who stands in a queue.
struct Berth {
    SpotId spot; ///< Its floor is set even if it has no index.
    Square cell; ///< The spot's approach.
    Vector position;
    Vector facing; ///< In cells, like `position`.
    FurnitureId furniture;
};

/// The spots that bodies hold, as sorted keys.
using Claims = std::span<const std::uint64_t>;

inline std::uint64_t key_of(BuildingId building, SpotId spot) {
    return (std::uint64_t{building.index} << 24U) | (std::uint64_t{spot.floor} << 16U) | spot.index;
}

/// What a body adds to the choice of a spot.
struct Bias {
    Claims taken{};
    SpotId present{};   ///< They keep it if it will do.
    SpotId companion{}; ///< They want to be near it.
};

/// Returns a number that changes whenever the person is due to move within their present stay.
std::uint32_t turn_of(const View& view, PersonId id);

/// Returns where the person, who is staying in that building, wants to be.
Berth berth_of(const View& view, PersonId id, BuildingId building, const Bias& bias = {});
/// Returns the pose that the person, who has no body, would have there.
Pose pose_indoors(const View& view, PersonId id, BuildingId building);

} // namespace populace::buildings

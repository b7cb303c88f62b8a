// The roads of a world and their painted crossings, as the chart holds them.
#pragma once

#include "common/simulation.hpp"
#include "viewer/box_index.hpp"

#include <functional>

namespace populace::viewer {

/// A straight piece of a lane.
struct Walkway {
    Vec from;
    Vec to;
    float width = 0;
    bool path = false; ///< True for a short path from a lane to a door.
    float z = 0;       ///< The height of its middle.
    bool frontage = true;
    bool on_paving = false; ///< It lies on a square, so it has no edges.

    bool is_tunnel() const { return !frontage && z < -1; }
};

/// A straight piece of a road.
struct Carriageway {
    Vec from;
    Vec to;
    float width = 0;
    float z = 0;
    float along = 0; ///< Metres from the start of the road.
    std::array<std::uint32_t, 2> lanes{};
    bool shared = false;

    bool holds(Vec point, float margin = 0) const {
        return length(nearest_on(point, from, to) - point) < (width / 2) + margin;
    }
};

/// One bar of a painted crossing.
struct Stripe {
    Vec from;
    Vec to;
};

struct Carriageways {
    Carriageways() = default;
    Carriageways(const tools::Simulation& simulation, const std::function<Vec(populace_point)>& from_world,
                 const BoxIndex<Walkway>& walkways);

    /// Returns whether the point is within `margin` metres of a road that has kerbs and is above ground.
    bool hold(Vec point, float margin = 0) const;

    BoxIndex<Carriageway> pieces;
    BoxIndex<Stripe> stripes;
};

} // namespace populace::viewer

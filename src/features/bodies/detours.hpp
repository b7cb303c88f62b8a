#pragma once

#include "features/bodies/data.hpp"
#include "map/ground.hpp"

namespace populace::bodies {

/// The obstacles that stand still. Avoidance takes one disc at a time, and so stalls in the notch between two.
class Detours {
public:
    /// Working room for one thread.
    struct Clump {
        Array<std::uint32_t> members;
        Array<std::uint8_t> taken; ///< By standing obstacle; 0 between uses.
    };

    /// Before each step.
    void file(std::span<const Obstacle> obstacles);
    void make_room(Clump& clump) const;
    /// The direction that passes a whole clump of them on its nearer side, or `ahead` if none is in the way.
    Vector way_round(const Body& body, Vector ahead, const Grid* walls, Clump& clump) const;

private:
    struct Tangent {
        Vector direction;
        float length = 0; ///< Of the way by that side to the point that the body is making for.
    };

    /// Adds those within `range` of the point that `belongs` accepts.
    void add_near(Point point, AreaId area, float range, const auto& belongs, Clump& clump) const;
    std::optional<Tangent> tangent_of(const Clump& clump, const Body& body, Vector ahead, float side) const;

    Array<Obstacle> standing_; ///< In order along a slant.
};

} // namespace populace::bodies

// Turns the map's tiles and solids into the convex polygons that the `Mesh` takes.

#pragma once

#include "nav/mesh.hpp"

namespace populace::nav {

class TilePlanner {
public:
    /// The map must outlive the planner. Its solids never change.
    explicit TilePlanner(const Map& map);

    /// Returns the tile's polygons, made convex, and without the ground that solids stand on.
    TilePlan plan(const TileShape& shape) const;
    /// Returns the solids' walls and roofs as occluders, and a floor between the solids of each of those areas.
    TilePlan plan_solids(std::span<const AreaId> floors) const;
    /// Returns the areas that have solids, in order.
    const std::vector<AreaId>& areas() const { return areas_; }

private:
    /// A convex part of a solid.
    struct Hole {
        Outline outline;
        const Solid* solid = nullptr;
    };

    /// Returns the rows of the holes that reach into the box and that `stands_there` accepts, in order.
    std::vector<std::uint32_t> holes_in(const Bounds& box, const auto& stands_there) const;
    /// Appends a copy of `like` for each part of the convex outline that is left when the holes are cut out.
    void add_parts(const Outline& outline, std::span<const std::uint32_t> holes, const Polygon& like,
                   TilePlan& plan) const;
    /// Covers the box with fillers, halving it until each half has few holes.
    void fill(const Bounds& box, const Polygon& like, TilePlan& plan) const;

    const Map* map_;
    std::vector<Hole> holes_;
    BoxTree tree_;
    std::vector<AreaId> areas_;
};

} // namespace populace::nav

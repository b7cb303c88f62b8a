// Bakes a level with Recast and searches it with Detour. All points are in Populace's axes.
#pragma once

#include "level.hpp"

#include <array>
#include <recastnavigation/DetourNavMeshQuery.h>

class Navmesh {
public:
    /// Of those who walk on it, in metres.
    static constexpr float agent_radius = 0.4F;
    static constexpr float agent_height = 1.8F;

    /// A point on the mesh, in Recast's axes. The polygon is 0 if there is none.
    struct Spot {
        dtPolyRef polygon = 0;
        std::array<float, 3> position{};
    };

    explicit Navmesh(const Level& level);

    dtNavMesh* mesh() { return &mesh_; }
    Spot nearest(populace_point point) const;
    /// The corners of the shortest path, with both ends. Empty if there is none.
    std::vector<populace_point> find_path(populace_point from, populace_point to) const;

private:
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
};

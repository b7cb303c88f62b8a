// Bakes a level with Recast, as a Detour navmesh. All points are in Populace's axes.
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

private:
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
};

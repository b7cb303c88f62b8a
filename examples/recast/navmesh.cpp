#include "navmesh.hpp"

#include "axes.hpp"
#include "require.hpp"

#include <memory>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

namespace {

/// Metres.
constexpr float cell_size = 0.4F;
constexpr float cell_height = 0.1F;
/// Cells.
constexpr int headroom = 18;
constexpr int climb = 4;
constexpr int longest_edge = 30;

constexpr unsigned short walkable = 1;

template <class Thing> using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

std::vector<float> flatten(const std::vector<populace_point>& points) {
    std::vector<float> flat;
    for (const populace_point point : points) {
        const std::array<float, 3> turned = to_recast(point);
        flat.insert(flat.end(), turned.begin(), turned.end());
    }
    return flat;
}

Owned<rcCompactHeightfield> voxelise(rcContext& context, const Level& level) {
    std::vector<populace_point> corners = level.floors;
    corners.insert(corners.end(), level.solids.begin(), level.solids.end());
    const std::vector<float> vertices = flatten(corners);
    std::vector<unsigned char> areas(level.floors.size() / 3, RC_WALKABLE_AREA);
    areas.resize(corners.size() / 3, RC_NULL_AREA);

    std::array<float, 3> low{};
    std::array<float, 3> high{};
    int width = 0;
    int depth = 0;
    rcCalcBounds(vertices.data(), static_cast<int>(corners.size()), low.data(), high.data());
    rcCalcGridSize(low.data(), high.data(), cell_size, &width, &depth);

    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require(solid && open &&
                rcCreateHeightfield(&context, *solid, width, depth, low.data(), high.data(), cell_size, cell_height) &&
                rcRasterizeTriangles(&context, vertices.data(), areas.data(), static_cast<int>(areas.size()), *solid),
            "rasterise the level");
    rcFilterWalkableLowHeightSpans(&context, headroom, *solid);
    require(rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open) &&
                rcErodeWalkableArea(&context, static_cast<int>(std::ceil(Navmesh::agent_radius / cell_size)), *open),
            "find the walkable ground");
    return open;
}

/// The floors are flat, so there is no detail mesh.
Owned<rcPolyMesh> make_polygons(const Level& level) {
    rcContext context(false);
    const Owned<rcCompactHeightfield> open = voxelise(context, level);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    require(contours && polygons && rcBuildDistanceField(&context, *open) &&
                rcBuildRegions(&context, *open, 0, 8, 400) &&
                rcBuildContours(&context, *open, 1, longest_edge, *contours) &&
                rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
            "make polygons");
    std::fill_n(polygons->flags, polygons->npolys, walkable);
    return polygons;
}

} // namespace

Navmesh::Navmesh(const Level& level) {
    const Owned<rcPolyMesh> polygons = make_polygons(level);
    dtNavMeshCreateParams params{};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyAreas = polygons->areas;
    params.polyFlags = polygons->flags;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    rcVcopy(params.bmin, polygons->bmin);
    rcVcopy(params.bmax, polygons->bmax);
    params.cs = cell_size;
    params.ch = cell_height;
    params.walkableHeight = agent_height;
    params.walkableRadius = agent_radius;
    params.walkableClimb = climb * cell_height;
    params.buildBvTree = true;

    const size_t ladders = level.ladders.size() / 2;
    const std::vector<float> ends = flatten(level.ladders);
    const std::vector<float> radii(ladders, agent_radius);
    const std::vector<unsigned short> flags(ladders, walkable);
    const std::vector<unsigned char> areas(ladders, RC_WALKABLE_AREA);
    const std::vector<unsigned char> directions(ladders, DT_OFFMESH_CON_BIDIR);
    params.offMeshConVerts = ends.data();
    params.offMeshConRad = radii.data();
    params.offMeshConFlags = flags.data();
    params.offMeshConAreas = areas.data();
    params.offMeshConDir = directions.data();
    params.offMeshConCount = static_cast<int>(ladders);

    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)) &&
                dtStatusSucceed(query_.init(&mesh_, 2048)),
            "make the navmesh");
}

Navmesh::Spot Navmesh::nearest(populace_point point) const {
    // Wide enough to get out of a building, and too low to reach another floor.
    const std::array<float, 3> reach{4, 1.6F, 4};
    Spot spot;
    query_.findNearestPoly(to_recast(point).data(), reach.data(), &filter_, &spot.polygon, spot.position.data());
    return spot;
}

#include "ground.hpp"

#include "axes.hpp"
#include "require.hpp"

#include <string>
#include <tuple>

namespace {

void put_tile(populace::World& world, const dtMeshTile& tile, const std::string& key) {
    const dtMeshHeader& header = *tile.header;
    std::vector<populace_point> vertices;
    for (ptrdiff_t i = 0; i < header.vertCount + header.detailVertCount; ++i) {
        const ptrdiff_t detail = i - header.vertCount;
        vertices.push_back(from_recast(detail < 0 ? &tile.verts[3 * i] : &tile.detailVerts[3 * detail]));
    }
    std::vector<populace_polygon> polygons;
    std::vector<uint32_t> corners;
    std::vector<uint32_t> heights;
    for (int i = 0; i < header.offMeshBase; ++i) {
        const dtPoly& polygon = tile.polys[i];
        const dtPolyDetail& detail = tile.detailMeshes[i];
        polygons.push_back({polygon.vertCount, detail.triCount, area_at(world, vertices[polygon.verts[0]]), 0});
        corners.insert(corners.end(), polygon.verts, polygon.verts + polygon.vertCount);
        // A detail triangle is three indices and a byte of flags. The polygon's own corners are numbered first.
        const uint32_t more = static_cast<uint32_t>(header.vertCount) + detail.vertBase - polygon.vertCount;
        for (size_t k = 0; k < size_t{3} * detail.triCount; ++k) {
            const uint32_t index = tile.detailTris[(4 * (detail.triBase + (k / 3))) + (k % 3)];
            heights.push_back(index < polygon.vertCount ? polygon.verts[index] : more + index);
        }
    }
    auto def = populace::sized<populace_tile_def>();
    def.key = key.c_str();
    def.clearance = header.walkableRadius;
    std::tie(def.vertices, def.vertex_count) = std::pair(vertices.data(), vertices.size());
    std::tie(def.polygons, def.polygon_count) = std::pair(polygons.data(), polygons.size());
    std::tie(def.corners, def.corner_count) = std::pair(corners.data(), corners.size());
    std::tie(def.heights, def.height_count) = std::pair(heights.data(), heights.size());
    require(world.put_tiles(&def, 1), "put a tile");
}

} // namespace

void hand_over(populace::World& world, const dtNavMesh& mesh) {
    for (int i = 0; i < mesh.getMaxTiles(); ++i) {
        if (const dtMeshTile& tile = *mesh.getTile(i); tile.header != nullptr) {
            put_tile(world, tile, "navmesh " + std::to_string(i));
        }
    }
    // People would keep to the lanes that the village comes with, and those do not heed this level's walls.
    std::vector<std::string> lanes;
    for (const populace_lane_info& lane : *world.get_lanes()) {
        lanes.emplace_back(lane.key);
    }
    for (const std::string& lane : lanes) {
        require(world.remove_lane(lane.c_str()), "remove a lane");
    }
}

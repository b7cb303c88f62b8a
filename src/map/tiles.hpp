// Tiles of walkable polygons, as a game's navmesh or an imported level gives them, and solid outlines. These are plain
// data held by `Map`, from which `nav::Mesh` builds the surface that people walk on.

#pragma once

#include "map/ground.hpp"

namespace populace::inline map {

/// What a tile holds. Its lists of numbers index `vertices`. Areas and terrains go by name, so that a tile which the
/// game has put can be saved, and loaded into other content.
struct TileShape {
    struct Polygon {
        std::uint32_t corners = 0; ///< How many entries of `corners` are this polygon's.
        std::uint32_t heights = 0; ///< How many of the triangles in `heights` are this polygon's.
        std::uint16_t area = 0;    ///< An index into `areas`.
        std::uint16_t terrain = 0; ///< An index into `terrains`.
        bool operator==(const Polygon&) const = default;
        void fields(auto& visit) {
            visit("corners", corners);
            visit("heights", heights);
            visit("area", area);
            visit("terrain", terrain);
        }
    };

    std::vector<Point> vertices;
    std::vector<Polygon> polygons;
    std::vector<std::uint32_t> corners;   ///< The corners of one polygon after another.
    std::vector<std::uint32_t> heights;   ///< Triangles that give the height within the polygons, in the same order.
    std::vector<std::uint32_t> occluders; ///< Triangles that block sight. Without any, the polygons' edges do.
    std::vector<std::string> areas;
    std::vector<std::string> terrains;
    float clearance = 0; ///< The metres by which the polygons keep away from the real walls already.
    /// x0, y0, x1 and y1 of the part of a streamed level that the tile stands for. All are 0 if it is not streamed.
    std::array<float, 4> bounds{};

    bool operator==(const TileShape&) const = default;
    bool is_streamed() const { return bounds[0] < bounds[2] && bounds[1] < bounds[3]; }
    /// Adds the name to `areas` or `terrains` if it is new, and returns its index there.
    static std::uint16_t intern(std::vector<std::string>& names, const std::string& name);
    void fields(auto& visit) {
        visit("vertices", visit.growing(vertices));
        visit("polygons", visit.growing(polygons));
        visit("corners", visit.growing(corners));
        visit("heights", visit.growing(heights));
        visit("occluders", visit.growing(occluders));
        visit("areas", visit.growing(areas));
        visit("terrains", visit.growing(terrains));
        visit("clearance", clearance);
        visit("bounds", bounds);
    }
};

/// Returns what is wrong with the shape and how to mend it, or an empty string if a mesh can be built from it.
std::string fault_in(const TileShape& shape);
/// Returns the box round the tile's vertices and bounds, which is inside out if it has neither.
Bounds bounds_of(const TileShape& shape);

struct GroundTile {
    std::string name; ///< Empty once the game has erased a tile that it had added.
    TileShape shape;
    bool loaded =
        true; ///< False while the game has streamed the tile out. Its ways remain, but nobody has a body there.
    Where where{};
};

/// An outline that nobody can walk into, such as a building or a pond.
struct Solid {
    std::string name;
    AreaId area = outdoors;
    std::vector<Point> points; ///< All at the height of its foot.
    float height = 3;          ///< Metres. Sight passes over it.
    Where where{};
};

} // namespace populace::inline map

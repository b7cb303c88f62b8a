// Checks the shape of a tile. The loader, the API and the load of a save all use this one check, so the mesh can trust
// every number in a tile.

#include "map/tiles.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "map/outline.hpp"

namespace populace::inline map {
namespace {

std::string fault_in_lists(const TileShape& shape) {
    for (const auto& [name, list] :
         {std::pair{"corners", &shape.corners}, {"heights", &shape.heights}, {"occluders", &shape.occluders}}) {
        if (list->size() > limits::tile_indexes) {
            return cat("it has over ", limits::tile_indexes, " numbers in its ", name, "; split it up");
        }
        const auto stray = std::ranges::find_if(*list, [&](std::uint32_t row) { return row >= shape.vertices.size(); });
        if (stray != list->end()) {
            return cat("its ", name, " name vertex ", *stray, ", but it has ", shape.vertices.size(),
                       " vertices, which count from 0");
        }
    }
    if (shape.occluders.size() % 3 != 0) {
        return "its occluders are not whole triangles; give three vertices for each";
    }
    return {};
}

} // namespace

std::uint16_t TileShape::intern(std::vector<std::string>& names, const std::string& name) {
    const auto row = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (row == names.size()) {
        names.push_back(name);
    }
    return static_cast<std::uint16_t>(row);
}

std::string fault_in(const TileShape& shape) {
    if (shape.vertices.size() > limits::tile_vertices || shape.polygons.size() > limits::tile_polygons) {
        return cat("a tile has at most ", limits::tile_vertices, " vertices and ", limits::tile_polygons,
                   " polygons; split it up");
    }
    if (const bool sound = shape.clearance >= 0 && shape.clearance <= 10; !sound) {
        return "its clearance must be from 0 to 10 m";
    }
    if (std::string fault = fault_in_lists(shape); !fault.empty()) {
        return fault;
    }
    std::uint64_t corners = 0;
    std::uint64_t heights = 0;
    std::vector<Point> outline;
    for (std::size_t row = 0; row < shape.polygons.size(); ++row) {
        const TileShape::Polygon& polygon = shape.polygons[row];
        if (polygon.corners < 3 || polygon.corners > limits::polygon_corners) {
            return cat("polygon ", row, " has ", polygon.corners, " corners; give it from 3 to ",
                       limits::polygon_corners);
        }
        if (polygon.area >= shape.areas.size() || polygon.terrain >= shape.terrains.size() ||
            corners + polygon.corners > shape.corners.size()) {
            return cat("polygon ", row, " has an area, a terrain or corners that the tile does not list");
        }
        outline.clear();
        for (std::uint32_t i = 0; i < polygon.corners; ++i) {
            outline.push_back(shape.vertices[shape.corners[static_cast<std::size_t>(corners++)]]);
        }
        if (crosses_itself(outline)) {
            return cat("the sides of polygon ", row, " cross each other; list its corners in order round it");
        }
        heights += 3 * std::uint64_t{polygon.heights};
    }
    if (corners != shape.corners.size() || heights != shape.heights.size()) {
        return cat("its polygons take ", corners, " corners and ", heights, " heights, but it has ",
                   shape.corners.size(), " and ", shape.heights.size());
    }
    return {};
}

Bounds bounds_of(const TileShape& shape) {
    const Bounds box = bounds_of(shape.vertices);
    return shape.is_streamed() ? joined(box, {shape.bounds[0], shape.bounds[1], shape.bounds[2], shape.bounds[3]})
                               : box;
}

} // namespace populace::inline map

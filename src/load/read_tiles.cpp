// Reads `[tiles]`, which hold walkable polygons, and `[solids]`, which are outlines that nobody can walk into.

#include "load/read_ground.hpp"
#include "map/outline.hpp"

namespace populace::load {
namespace {

/// Appends a list of numbers of vertices, and returns how many there were.
std::uint32_t read_indexes(const toml::Field& field, std::vector<std::uint32_t>& indexes) {
    const std::size_t before = indexes.size();
    for (const toml::Field& item : field.list(limits::values)) {
        indexes.push_back(static_cast<std::uint32_t>(item.whole(0, {0, limits::tile_vertices})));
    }
    return static_cast<std::uint32_t>(indexes.size() - before);
}

/// Appends a list of triangles, which is three numbers of vertices for each, and returns how many there were.
std::uint32_t read_triangles(const toml::Field& field, std::vector<std::uint32_t>& indexes) {
    const std::uint32_t count = read_indexes(field, indexes);
    if (count % 3 != 0) {
        field.fail(cat("this has ", count, " numbers, which are not whole triangles; give three vertices for each"));
    }
    return count / 3;
}

/// Reads a polygon, which is a list of its corners or a table. `usual` has the tile's own area and terrain.
void read_polygon(const toml::Field& item, TileShape::Polygon usual,
                  const std::array<std::span<const std::string>, 2>& names, TileShape& shape) {
    TileShape::Polygon& polygon = shape.polygons.emplace_back(usual);
    if (!item.is(toml::Value::Type::table)) {
        polygon.corners = read_indexes(item, shape.corners);
        return;
    }
    toml::Fields keys(item);
    polygon.corners = read_indexes(keys.required("corners", "[0, 1, 2]"), shape.corners);
    polygon.heights = read_triangles(keys["heights"], shape.heights);
    if (const std::optional<std::size_t> area = keys["area"].choice(names[0], "area")) {
        polygon.area = TileShape::intern(shape.areas, names[0][*area]);
    }
    if (const std::optional<std::size_t> terrain = keys["terrain"].choice(names[1], "terrain")) {
        polygon.terrain = TileShape::intern(shape.terrains, names[1][*terrain]);
    }
    keys.finish();
}

} // namespace

void read_tiles(Reading& reading, const std::vector<std::string>& areas) {
    Map& map = reading.map;
    const std::vector<std::string> terrains = names_of(map.terrains);
    for (const toml::Field& entry : reading.root["tiles"].entries(limits::tiles)) {
        toml::Fields keys(entry);
        GroundTile tile{entry.key(), {}, true, entry.key_where()};
        TileShape& shape = tile.shape;
        const AreaId area = read_area(keys["area"], areas);
        shape.areas = {areas[area.index]};
        shape.terrains = {terrains[keys["terrain"].choice(terrains, "terrain").value_or(plain.index)]};
        shape.clearance = static_cast<float>(keys["clearance"].number(0, {0, 10}));
        if (const std::optional<Bounds> box = read_bounds(keys["bounds"])) {
            shape.bounds = {box->x0, box->y0, box->x1, box->y1};
        }
        for (const toml::Field& point :
             keys.required("vertices", "[[0, 0], [10, 0], [0, 10]]").list(limits::tile_vertices)) {
            shape.vertices.push_back(point.point(map.areas[area].z));
        }
        for (const toml::Field& item : keys["polygons"].list(limits::tile_polygons)) {
            read_polygon(item, {}, {areas, terrains}, shape);
        }
        read_triangles(keys["occluders"], shape.occluders);
        keys.finish();
        if (const std::string fault = reading.report.failed() ? "" : fault_in(shape); !fault.empty()) {
            entry.fail_at_key(cat("the tile ", in_quotes(entry.key()), " cannot be used: ", fault));
        } else if (shape.polygons.empty() && shape.occluders.empty() && !shape.is_streamed()) {
            entry.fail_at_key(
                cat("the tile ", in_quotes(entry.key()), " has nothing in it; add polygons = [[0, 1, 2]]"));
        }
        const std::size_t row = map.tile_rows.add(entry.key(), map.tiles);
        map.tiles[row] = std::move(tile);
    }
}

void read_solids(Reading& reading, const std::vector<std::string>& areas) {
    Map& map = reading.map;
    for (const toml::Field& entry : reading.root["solids"].entries(limits::places)) {
        toml::Fields keys(entry);
        Solid solid{entry.key(), read_area(keys["area"], areas), {}};
        const auto z =
            static_cast<float>(keys["z"].number(map.areas[solid.area].z, {-limits::coordinate, limits::coordinate}));
        solid.height = static_cast<float>(keys["height"].number(solid.height, {0, 1000}));
        const toml::Field points = keys["points"];
        for (const toml::Field& point : points.list(limits::outline_points)) {
            solid.points.push_back(Point{0, 0, z} + (point.point() - Point{}));
        }
        if (const std::optional<Bounds> box = read_bounds(keys["bounds"]); box && !points) {
            solid.points = {{box->x0, box->y0, z}, {box->x1, box->y0, z}, {box->x1, box->y1, z}, {box->x0, box->y1, z}};
        } else if (box) {
            points.fail("this has bounds too; give one or the other");
        }
        keys.finish();
        if (crosses_itself(solid.points)) {
            points.fail("this outline crosses itself; list its points in order round it");
        } else if (convex_parts(solid.points).empty()) {
            entry.fail_at_key(cat("the solid ", in_quotes(entry.key()),
                                  " covers no ground; give it bounds = [x0, y0, x1, y1], or three or more points"));
        } else {
            solid.where = entry.key_where();
            map.solids.push_back(std::move(solid));
        }
    }
}

} // namespace populace::load

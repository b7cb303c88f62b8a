// The C API's functions by which a game hands over its navmesh, streams it in and out, and names the areas of it.

#include "api/putting.hpp"

#include <iterator>

using namespace populace;
using namespace populace::api;

namespace {

/// Returns the caller's array, after checking that it is there and not absurdly long.
template <class Item> std::span<const Item> items_of(const char* name, const Item* items, std::size_t count) {
    if (items == nullptr && count > 0) {
        refuse(cat("its ", name, " are null, but their count is ", count));
    }
    if (count > limits::tile_indexes) {
        refuse(cat("it has ", count, " ", name, ", and the limit is ", limits::tile_indexes, "; split it up"));
    }
    return {items, count};
}

/// Returns the index in `names` of the table's row, which the caller has given by number.
std::uint16_t name_row(const char* noun, std::int32_t row, const auto& table, std::vector<std::string>& names) {
    if (row < 0 || std::cmp_greater_equal(row, table.size())) {
        refuse(
            cat("a polygon has the ", noun, " ", row, ", but this world's are numbered from 0 to ", table.size() - 1));
    }
    return TileShape::intern(names, table.at(static_cast<std::size_t>(row)).name);
}

void read_tile(const world::World& world, const populace_tile_def& def, TileEdit& edit) {
    check_key(def.key, false);
    edit.reshaped = 1;
    TileShape& shape = edit.shape;
    std::ranges::transform(items_of("vertices", def.vertices, def.vertex_count), std::back_inserter(shape.vertices),
                           checked_point);
    std::ranges::copy(items_of("corners", def.corners, def.corner_count), std::back_inserter(shape.corners));
    std::ranges::copy(items_of("heights", def.heights, def.height_count), std::back_inserter(shape.heights));
    std::ranges::copy(items_of("occluders", def.occluders, def.occluder_count), std::back_inserter(shape.occluders));
    const std::vector<populace_polygon> triangles(def.polygon_count == 0 ? (def.corner_count + 2) / 3 : 0,
                                                  {3, 0, 0, 0});
    for (const populace_polygon& polygon :
         def.polygon_count == 0 ? triangles : items_of("polygons", def.polygons, def.polygon_count)) {
        const std::uint16_t area = name_row("area", polygon.area, world.map.areas, shape.areas);
        shape.polygons.push_back({polygon.corners, polygon.heights, area,
                                  name_row("terrain", polygon.terrain, world.map.terrains, shape.terrains)});
    }
    for (const std::string& area : shape.areas) {
        require_area(world, area.c_str());
    }
    const Point low = checked_point(def.low);
    const Point high = checked_point(def.high);
    // A change of axes may have swapped the corners.
    shape.bounds = {std::min(low.x, high.x), std::min(low.y, high.y), std::max(low.x, high.x), std::max(low.y, high.y)};
    shape.clearance = def.clearance + 0.0F;
    if (const std::string fault = fault_in(shape); !fault.empty()) {
        refuse(fault);
    }
    if (shape.polygons.empty() && shape.occluders.empty() && !shape.is_streamed()) {
        shape = {};
    }
}

void read_area(const world::World& /*world*/, const populace_area_def& def, AreaEdit& edit) {
    check_key(def.key, false);
    if (edit.name == "outdoors") {
        refuse("this area is always there; give another key");
    }
    edit.z = checked_point({0, 0, def.z}).z;
    edit.indoors = def.open ? 0 : 1;
}

} // namespace

populace_status populace_put_tiles(populace_world* world, const populace_tile_def* defs, size_t count) {
    if (is_recording(world)) {
        return record("put_tiles", populace_put_tiles, world, defs, count);
    }
    return put<TileEdit>(world, defs, count, read_tile,
                         [](world::World& in, std::span<const TileEdit> edits) { return in.editor.put_tiles(edits); });
}

populace_status populace_remove_tile(populace_world* world, const char* key) {
    if (is_recording(world)) {
        return record("remove_tile", populace_remove_tile, world, key);
    }
    return explained(world, [key](world::World& in) {
        if (key == nullptr) {
            refuse("the key is null");
        }
        const std::optional<std::size_t> row = in.map.tile_rows.find(key);
        if (!row) {
            throw Problem{POPULACE_NOT_FOUND, cat("no tile ", in_quotes(key), " has been put")};
        }
        in.editor.unload_tile(*row);
    });
}

populace_status populace_put_areas(populace_world* world, const populace_area_def* defs, size_t count) {
    if (is_recording(world)) {
        return record("put_areas", populace_put_areas, world, defs, count);
    }
    return put<AreaEdit>(world, defs, count, read_area, [world](world::World& in, std::span<const AreaEdit> edits) {
        std::string refusal = in.editor.put_areas(edits);
        // An area keeps its string when it is changed, so the names that the game holds stay valid.
        std::vector<const char*>& names = world->names[POPULACE_AREAS];
        while (names.size() < in.map.areas.size()) {
            names.push_back(in.map.areas[AreaId(names.size())].name.c_str());
        }
        return refusal;
    });
}

populace_status populace_remove_area(populace_world* world, const char* key) {
    if (is_recording(world)) {
        return record("remove_area", populace_remove_area, world, key);
    }
    return explained(world, [key](world::World& in) {
        const AreaId area = require_area(in, key);
        demand(area != outdoors, "the outdoors is always there");
        if (const std::string refusal = in.editor.remove_area(area); !refusal.empty()) {
            throw Problem{POPULACE_REFUSED, refusal};
        }
    });
}

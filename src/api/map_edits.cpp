// The C API's functions that edit the map of a running world: places, lanes, doors, links, locks and grid cells. This
// file checks the caller's structs and turns them into edits, and `MapEditor` applies those.

#include "api/putting.hpp"

#include <iterator>

using namespace populace;
using namespace populace::api;

namespace {

void read_place(const world::World& world, const populace_place_def& def, PlaceEdit& edit) {
    const Map& map = world.map;
    const bool generated = edit.name.find('#') != std::string::npos;
    const PlaceId known = def.kind == nullptr || generated ? map.find_place(edit.name) : PlaceId{};
    check_key(def.key, static_cast<bool>(known));
    check_name("name", def.name);
    if (def.kind == nullptr && !known) {
        refuse("a new place needs a kind; give one of [kinds]");
    }
    edit.kind = map.kinds[def.kind != nullptr ? KindId(require_row("kind of place", def.kind, map.kinds))
                                              : map.places[known].kind]
                    .name;
    edit.area = area_of(world, def.area);
    edit.title = def.name != nullptr ? def.name : "";
    edit.position = checked_point(def.position);
    edit.resized = def.has_slots ? 1 : 0;
    edit.slots = def.has_slots ? def.slots : 0;
}

/// Checks and converts a lane. A lane with no points asks for the lane with that key to be removed.
void read_lane(const world::World& world, const populace_lane_def& def, LaneEdit& edit) {
    const std::optional<std::size_t> known = world.map.find_lane(edit.name);
    check_key(def.key, known.has_value());
    if (def.point_count == 0 && (!known || world.map.lanes[*known].points.empty())) {
        throw Problem{POPULACE_NOT_FOUND, "there is no such lane to remove; give it points to add it"};
    }
    if (def.point_count > 0 && (def.points == nullptr || def.point_count < 2 || def.point_count > limits::values)) {
        refuse(cat("a lane has from 2 to ", limits::values, " points"));
    }
    if (const bool sound = def.width >= 0 && def.width <= 1000 && def.length >= 0 && def.length <= limits::coordinate;
        !sound) {
        refuse(cat("a lane's width is from 0 to 1000, and its length from 0 to ", limits::coordinate));
    }
    std::ranges::transform(std::span(def.points, def.point_count), std::back_inserter(edit.points), checked_point);
    edit.area = area_of(world, def.area);
    edit.width = def.width > 0 ? def.width : Lane{}.width;
    // Adding zero turns -0, which would hash differently, into 0.
    edit.length = def.length + 0.0F;
}

void read_door(const world::World& world, const populace_door_def& def, DoorEdit& edit) {
    check_key(def.key, false);
    edit.from = area_of(world, def.from);
    edit.to = area_of(world, def.to);
    edit.sides = {checked_point(def.position), checked_point(def.other_side)};
}

void read_link(const world::World& world, const populace_link_def& def, DoorEdit& edit) {
    check_key(def.key, false);
    edit.from = edit.to = area_of(world, def.area);
    edit.sides = {checked_point(def.from), checked_point(def.to)};
    edit.is_link = 1;
    edit.one_way = def.one_way ? 1 : 0;
    if (def.terrain != nullptr) {
        edit.terrain = world.map.terrains[TerrainId(require_row("terrain", def.terrain, world.map.terrains))].name;
    }
}

/// Calls `use(world, row)` for the door that has the key, or returns POPULACE_NOT_FOUND.
populace_status about_door(populace_world* world, const char* key, const auto& use) {
    if (world == nullptr || key == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const Map& map = world->world->map;
    const std::optional<std::size_t> door = map.door_rows.find(key);
    return door && !map.doors[*door].gone ? guarded(*world, [&] { return use(*world->world, *door); })
                                          : POPULACE_NOT_FOUND;
}

} // namespace

populace_status populace_put_places(populace_world* world, const populace_place_def* defs, size_t count,
                                    populace_place* places) {
    if (is_recording(world)) {
        return record("put_places", populace_put_places, world, defs, count, places);
    }
    return put<PlaceEdit>(world, defs, count, read_place, [places](world::World& in, std::span<const PlaceEdit> edits) {
        std::vector<PlaceId> rows;
        std::string refusal = in.editor.put_places(edits, rows);
        if (refusal.empty() && places != nullptr) {
            std::ranges::transform(rows, places, [&in](PlaceId row) { return outer(in, row); });
        }
        return refusal;
    });
}

populace_status populace_remove_place(populace_world* world, populace_place place) {
    if (is_recording(world)) {
        return record("remove_place", populace_remove_place, world, place);
    }
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const PlaceId id = inner(*world->world, place);
    return !id ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        world->world->editor.remove_places({id});
        return POPULACE_OK;
    });
}

populace_status populace_put_lanes(populace_world* world, const populace_lane_def* defs, size_t count) {
    if (is_recording(world)) {
        return record("put_lanes", populace_put_lanes, world, defs, count);
    }
    return put<LaneEdit>(world, defs, count, read_lane,
                         [](world::World& in, std::span<const LaneEdit> edits) { return in.editor.put_lanes(edits); });
}

populace_status populace_remove_lane(populace_world* world, const char* key) {
    if (is_recording(world)) {
        return record("remove_lane", populace_remove_lane, world, key);
    }
    const populace_lane_def def{sizeof(def), key, nullptr, nullptr, 0, 0, 0};
    return populace_put_lanes(world, &def, 1);
}

populace_status populace_set_cells(populace_world* world, const populace_point* points, size_t count, bool blocked) {
    if (is_recording(world)) {
        return record("set_cells", populace_set_cells, world, points, count, blocked);
    }
    return explained(world, [&](world::World& in) {
        if (points == nullptr && count > 0) {
            refuse("the points are null");
        }
        std::vector<std::size_t> cells;
        for (const populace_point point : std::span(points, count)) {
            const std::optional<std::size_t> cell = in.map.grid.cell_at(checked_point(point));
            if (!cell) {
                throw Problem{POPULACE_NOT_FOUND, cat("point ", cells.size(), " is not on the grid of [map]")};
            }
            cells.push_back(*cell);
        }
        if (!cells.empty()) {
            in.editor.set_cells(std::move(cells), blocked);
        }
    });
}

populace_status populace_put_doors(populace_world* world, const populace_door_def* defs, size_t count) {
    if (is_recording(world)) {
        return record("put_doors", populace_put_doors, world, defs, count);
    }
    return put<DoorEdit>(world, defs, count, read_door,
                         [](world::World& in, std::span<const DoorEdit> edits) { return in.editor.put_doors(edits); });
}

populace_status populace_put_links(populace_world* world, const populace_link_def* defs, size_t count) {
    if (is_recording(world)) {
        return record("put_links", populace_put_links, world, defs, count);
    }
    return put<DoorEdit>(world, defs, count, read_link,
                         [](world::World& in, std::span<const DoorEdit> edits) { return in.editor.put_doors(edits); });
}

populace_status populace_remove_door(populace_world* world, const char* key) {
    if (is_recording(world)) {
        return record("remove_door", populace_remove_door, world, key);
    }
    return about_door(world, key, [key](world::World& in, std::size_t /*door*/) {
        DoorEdit edit{key};
        edit.gone = 1;
        return in.editor.put_doors({&edit, 1}).empty() ? POPULACE_OK : POPULACE_REFUSED;
    });
}

populace_status populace_lock_door(populace_world* world, const char* key, populace_lock lock) {
    if (is_recording(world)) {
        return record("lock_door", populace_lock_door, world, key, lock);
    }
    const bool known = lock >= POPULACE_AS_WRITTEN && lock <= POPULACE_UNLOCKED;
    return about_door(known ? world : nullptr, key, [lock](world::World& in, std::size_t door) {
        in.editor.bolt_door(door, static_cast<Bolt>(lock));
        return POPULACE_OK;
    });
}

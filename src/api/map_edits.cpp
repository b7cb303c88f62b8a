#include "api/handle.hpp"

#include <set>

using namespace populace;
using namespace populace::api;

namespace {

/// As the files would allow it. A generated place has `#` in its key, so that may stand only in a key that is known.
bool is_key(const char* key) {
    const std::string_view text = key != nullptr ? key : "";
    return !text.empty() && text.size() <= limits::name_bytes && text.front() != '#' &&
           std::ranges::none_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x20; });
}

/// Turns the caller's definitions into edits with `read`, and makes them with `make`, which tells if it could.
template <class Edit, class Def>
populace_status put(populace_world* world, const Def* defs, std::size_t count, const auto& read, const auto& make) {
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&]() -> populace_status {
        std::vector<Edit> edits;
        std::set<std::string_view> keys;
        const populace_status status = receive_each(defs, count, [&](const Def& def) -> populace_status {
            return is_key(def.key) && keys.insert(def.key).second
                       ? read(*world->world, def, edits.emplace_back(Edit{def.key}))
                       : POPULACE_BAD_ARGUMENT;
        });
        return status != POPULACE_OK || edits.empty() || make(*world->world, edits) ? status : POPULACE_REFUSED;
    });
}

/// False if there is no such area.
bool read_area(const World& world, const char* name, std::string& into) {
    const AreaId area = area_called(world, name);
    into = area ? world.definitions.map.areas[area].name : "";
    return static_cast<bool>(area);
}

populace_status read_place(const World& world, const populace_place_def& def, PlaceEdit& edit) {
    const Map& map = world.definitions.map;
    const bool generated = edit.name.find('#') != std::string::npos;
    const PlaceId known = def.kind == nullptr || generated ? map.find_place(edit.name) : PlaceId{};
    if (!inner(def.position) || ((def.kind == nullptr || generated) && !known) ||
        (def.name != nullptr && std::string_view(def.name).size() > limits::name_bytes)) {
        return POPULACE_BAD_ARGUMENT;
    }
    edit.kind = def.kind != nullptr ? def.kind : map.kinds[map.places[known].kind].name;
    edit.title = def.name != nullptr ? def.name : "";
    edit.position = *inner(def.position);
    edit.resized = def.has_slots ? 1 : 0;
    edit.slots = def.has_slots ? def.slots : 0;
    return map.find_kind(edit.kind) && read_area(world, def.area, edit.area) ? POPULACE_OK : POPULACE_NOT_FOUND;
}

populace_status read_lane(const World& world, const populace_lane_def& def, LaneEdit& edit) {
    const bool measured = def.width >= 0 && def.width <= 1000 && def.length >= 0 && def.length <= limits::coordinate;
    if (def.points == nullptr || def.point_count < 2 || def.point_count > limits::values || !measured) {
        return POPULACE_BAD_ARGUMENT;
    }
    for (const populace_point point : std::span(def.points, def.point_count)) {
        if (!inner(point)) {
            return POPULACE_BAD_ARGUMENT;
        }
        edit.points.push_back(*inner(point));
    }
    edit.width = def.width > 0 ? def.width : Lane{}.width;
    edit.length = def.length + 0.0F;
    return read_area(world, def.area, edit.area) ? POPULACE_OK : POPULACE_NOT_FOUND;
}

populace_status read_door(const World& world, const populace_door_def& def, DoorEdit& edit) {
    if (!inner(def.position) || !inner(def.other_side)) {
        return POPULACE_BAD_ARGUMENT;
    }
    edit.sides = {*inner(def.position), *inner(def.other_side)};
    return read_area(world, def.from, edit.from) && read_area(world, def.to, edit.to) ? POPULACE_OK
                                                                                      : POPULACE_NOT_FOUND;
}

/// Calls `use` with the row of the door that has the key.
populace_status about_door(populace_world* world, const char* key, const auto& use) {
    if (world == nullptr || key == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const Map& map = world->world->definitions.map;
    const std::optional<std::size_t> door = map.find_door(key);
    return door && !map.doors[*door].gone ? guarded(*world, [&] { return use(*world->world, *door); })
                                          : POPULACE_NOT_FOUND;
}

} // namespace

populace_status populace_put_places(populace_world* world, const populace_place_def* defs, size_t count,
                                    populace_place* places) {
    return put<PlaceEdit>(world, defs, count, read_place, [places](World& in, std::span<const PlaceEdit> edits) {
        const std::optional<std::vector<PlaceId>> rows = in.put_places(edits);
        if (rows && places != nullptr) {
            std::ranges::transform(*rows, places, [&in](PlaceId row) { return outer(in, row); });
        }
        return rows.has_value();
    });
}

populace_status populace_remove_place(populace_world* world, populace_place place) {
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const PlaceId id = inner(*world->world, place);
    return !id ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        world->world->remove_place(id);
        return POPULACE_OK;
    });
}

populace_status populace_put_lanes(populace_world* world, const populace_lane_def* defs, size_t count) {
    return put<LaneEdit>(world, defs, count, read_lane,
                         [](World& in, std::span<const LaneEdit> edits) { return in.edit_ground(edits, {}); });
}

populace_status populace_remove_lane(populace_world* world, const char* key) {
    if (world == nullptr || key == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const Map& map = world->world->definitions.map;
        const auto row = map.lane_rows.find(std::string_view(key));
        if (row == map.lane_rows.end() || map.lanes[row->second].points.empty()) {
            return POPULACE_NOT_FOUND;
        }
        const LaneEdit edit{key, map.areas[outdoors].name};
        return world->world->edit_ground({&edit, 1}, {}) ? POPULACE_OK : POPULACE_REFUSED;
    });
}

populace_status populace_put_doors(populace_world* world, const populace_door_def* defs, size_t count) {
    return put<DoorEdit>(world, defs, count, read_door,
                         [](World& in, std::span<const DoorEdit> edits) { return in.edit_ground({}, edits); });
}

populace_status populace_remove_door(populace_world* world, const char* key) {
    return about_door(world, key, [key](World& in, std::size_t /*door*/) {
        DoorEdit edit{key};
        edit.gone = 1;
        return in.edit_ground({}, {&edit, 1}) ? POPULACE_OK : POPULACE_REFUSED;
    });
}

populace_status populace_lock_door(populace_world* world, const char* key, populace_lock lock) {
    const bool known = lock >= POPULACE_AS_WRITTEN && lock <= POPULACE_UNLOCKED;
    return about_door(known ? world : nullptr, key, [lock](World& in, std::size_t door) {
        in.bolt_door(door, static_cast<Bolt>(lock));
        return POPULACE_OK;
    });
}

#include "api/handle.hpp"
#include "space/walls.hpp"

using namespace populace;
using namespace populace::api;

namespace {

std::optional<Spot> attach(const World& world, populace_point point, const char* area) {
    const AreaId id = area_called(world, area);
    return id && inner(point) ? std::optional(world.space.graph().attach(*inner(point), id)) : std::nullopt;
}

/// From the legs that a search has left.
populace_status deliver_route(populace_world& handle, populace_route* route) {
    const Array<Leg>& legs = handle.world->search().legs;
    if (legs.empty()) {
        return POPULACE_NOT_FOUND;
    }
    handle.points.clear();
    handle.areas.clear();
    const Map& map = handle.world->definitions.map;
    const LaneGraph& graph = handle.world->space.graph();
    find_corners(map, graph, legs, {}, handle.corners);
    double straightened = 0;
    for (const Corner& corner : handle.corners) {
        straightened += handle.points.empty() ? 0 : distance((&corner - 1)->point, corner.point);
        handle.points.push_back(outer(corner.point));
        handle.areas.push_back(map.areas[corner.spot.area].name.c_str());
    }
    Length length = 0;
    for (const Leg& leg : legs) {
        length += leg.length;
    }
    return deliver(route, {0, graph.is_walled(outdoors) ? straightened : metres(length), array_of(handle.points),
                           array_of(handle.areas)});
}

} // namespace

populace_status populace_find_place(const populace_world* world, const char* key, populace_place* place) {
    if (world == nullptr || key == nullptr || place == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    *place = outer(*world->world, world->world->definitions.map.find_place(key));
    return place->value != 0 ? POPULACE_OK : POPULACE_NOT_FOUND;
}

populace_status populace_get_places(populace_world* world, populace_array* places) {
    return world == nullptr ? POPULACE_BAD_ARGUMENT
                            : list_ids(*world->world, world->world->definitions.map.places, world->places, places);
}

populace_status populace_get_place(const populace_world* world, populace_place place, populace_place_info* info) {
    if (world == nullptr || !has_size(info)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const World& in = *world->world;
    const PlaceId id = inner(in, place);
    if (!id) {
        return POPULACE_NOT_FOUND;
    }
    const Map& map = in.definitions.map;
    const Place& own = map.places[id];
    const Admission& admission = map.admissions[id];
    populace_place_info out{};
    out.key = own.name.c_str();
    out.name = own.title.empty() ? out.key : own.title.c_str();
    out.kind = map.kinds[own.kind].name.c_str();
    out.area = map.areas[own.area].name.c_str();
    out.position = outer(own.position);
    out.slots = admission.slots;
    out.taken = in.state.occupancy[id].taken;
    out.open = is_open(in.definitions, in.state, id);
    out.indoors = admission.shelters;
    out.only_a_door = map.is_only_a_door(id);
    out.low = admission.bounded ? populace_point{own.bounds.x0, own.bounds.y0, own.position.z} : out.position;
    out.high = admission.bounded ? populace_point{own.bounds.x1, own.bounds.y1, own.position.z} : out.position;
    return deliver(info, out);
}

populace_status populace_get_slots(populace_world* world, populace_place place, populace_array* slots) {
    if (world == nullptr || slots == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const World& in = *world->world;
    const PlaceId id = inner(in, place);
    if (!id) {
        return POPULACE_NOT_FOUND;
    }
    return guarded([&] {
        const Map& map = in.definitions.map;
        world->slots.clear();
        for (const Slot& slot : map.fitting_of(id).slots) {
            const auto index = static_cast<std::uint16_t>(world->slots.size());
            const Spot spot = slot.offset ? in.space.spot(Stance{id, index, Stance::on_slot}) : in.space.spot(id);
            world->slots.push_back({slot.name == ordinary ? nullptr : map.slot_names[slot.name].c_str(),
                                    or_null(slot.anchor),
                                    outer(in, in.state.seating.holders[map.first_slots[id.index] + index]),
                                    outer(spot.point), slot.facing.value_or(0), slot.facing.has_value()});
        }
        *slots = array_of(world->slots);
        return POPULACE_OK;
    });
}

populace_status populace_find_route(populace_world* world, populace_point from, const char* from_area,
                                    populace_point to, const char* to_area, populace_route* route) {
    if (world == nullptr || !has_size(route)) {
        return POPULACE_BAD_ARGUMENT;
    }
    World& in = *world->world;
    const std::optional<Spot> start = attach(in, from, from_area);
    const std::optional<Spot> goal = attach(in, to, to_area);
    if (!start || !goal) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded([&]() -> populace_status {
        search_path(in.space.graph(), *start, *goal, in.search());
        const auto is_walled_off = [&in](const Spot& spot) {
            return in.space.graph().is_walled(spot.area) && is_blocked(in.definitions.map.grid, spot.point);
        };
        return is_walled_off(*start) || is_walled_off(*goal) ? POPULACE_NOT_FOUND : deliver_route(*world, route);
    });
}

populace_status populace_get_walk(populace_world* world, populace_person person, populace_route* route) {
    return about_person(world, person, has_size(route), [&](World& in, PersonId id) -> populace_status {
        if (!in.state.people[id].flags.has(PersonFlag::walking)) {
            return POPULACE_NOT_FOUND;
        }
        trace_between(in.definitions, in.space, in.state, id,
                      locate(in.definitions, in.space, in.state, id, in.search()),
                      in.space.spot(in.state.people[id].at), in.search());
        return deliver_route(*world, route);
    });
}

populace_status populace_get_lanes(populace_world* world, populace_array* lanes) {
    if (world == nullptr || lanes == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    static_assert(sizeof(Point) == sizeof(populace_point));
    return guarded([&] {
        const Map& map = world->world->definitions.map;
        std::vector<std::string>& keys = world->lane_keys;
        keys.resize(map.lanes.size());
        for (const auto& [key, row] : map.lane_rows) {
            keys[row] = key;
        }
        world->lanes.clear();
        for (std::size_t row = 0; row < map.lanes.size(); ++row) {
            if (row - map.streets[0] < map.streets[1]) {
                keys[row] = cat(street_prefix, row - map.streets[0] + 1);
            }
            if (const Lane& lane = map.lanes[row]; !lane.points.empty()) {
                world->lanes.push_back({keys[row].c_str(), map.areas[lane.area].name.c_str(), array_of(lane.points),
                                        lane.width, lane.length});
            }
        }
        *lanes = array_of(world->lanes);
        return POPULACE_OK;
    });
}

populace_status populace_get_doors(populace_world* world, populace_array* doors) {
    if (world == nullptr || doors == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded([&] {
        const Definitions& definitions = world->world->definitions;
        const auto name_of = [&definitions](AreaId area) { return definitions.map.areas[area].name.c_str(); };
        world->doors.clear();
        for (const Door& door : definitions.map.doors) {
            if (!door.gone) {
                world->doors.push_back({door.name.c_str(), name_of(door.areas[0]), name_of(door.areas[1]),
                                        outer(door.sides[0]), outer(door.sides[1]),
                                        is_locked(definitions, door, world->world->state.now())});
            }
        }
        *doors = array_of(world->doors);
        return POPULACE_OK;
    });
}

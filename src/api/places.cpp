#include "api/handle.hpp"

using namespace populace;
using namespace populace::api;

namespace {

std::optional<Spot> attach(const World& world, populace_point point, const char* area) {
    const AreaId id = area_called(world, area);
    return id && inner(point) ? std::optional(world.space.graph().attach(*inner(point), id)) : std::nullopt;
}

/// On a map that is only a grid, a blocked cell and the ground beyond the edge lead nowhere.
bool is_walled_off(const Map& map, const Spot& spot) {
    const Grid& grid = map.grid;
    if (grid.blocked.empty() || spot.area != outdoors || std::ranges::any_of(map.lanes, [](const Lane& lane) {
            return lane.area == outdoors && !lane.points.empty();
        })) {
        return false;
    }
    const auto x = static_cast<std::size_t>(std::max(spot.point.x, 0.0F) / grid.cell);
    const auto y = static_cast<std::size_t>(std::max(spot.point.y, 0.0F) / grid.cell);
    return spot.point.x < 0 || spot.point.y < 0 || x >= grid.columns || y >= grid.blocked.size() / grid.columns ||
           grid.blocked[(y * grid.columns) + x];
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
        const Array<Leg>& legs = in.search().legs;
        if (legs.empty() || is_walled_off(in.definitions.map, *start) || is_walled_off(in.definitions.map, *goal)) {
            return POPULACE_NOT_FOUND;
        }
        Length length = 0;
        world->points.assign(1, from);
        for (const Leg& leg : legs) {
            length += leg.length;
            if (leg.to.point != leg.from.point || legs.size() == 1) {
                world->points.push_back(outer(leg.to.point));
            }
        }
        return deliver(route, {0, metres(length), array_of(world->points)});
    });
}

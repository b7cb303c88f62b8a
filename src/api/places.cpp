// The C API's functions that find, list and describe places and their slots. A slot is room for one person at a place,
// such as a seat or a bed. Nothing here changes the world. `inner` turns a public id into a row of the map, and `outer`
// does the reverse. Returned arrays point into buffers of the `populace_world`.

#include "api/handle.hpp"
#include "features/bodies/seats.hpp"
#include "features/buildings/queries.hpp"
#include "features/society/queries.hpp"

using namespace populace;
using namespace populace::api;

populace_status populace_find_place(const populace_world* world, const char* key, populace_place* place) {
    if (world == nullptr || key == nullptr || place == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    *place = outer(*world->world, world->world->map.find_place(key));
    return place->value != 0 ? POPULACE_OK : POPULACE_NOT_FOUND;
}

populace_status populace_get_places(populace_world* world, populace_array* places) {
    return world == nullptr
               ? POPULACE_BAD_ARGUMENT
               : list_ids(
                     *world, world->world->map.places, [](PlaceId /*id*/) { return true; }, world->places, places);
}

populace_status populace_get_place(const populace_world* world, populace_place place, populace_place_info* info) {
    if (world == nullptr || !has_size(info)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const world::World& in = *world->world;
    const PlaceId id = inner(in, place);
    if (!id) {
        return POPULACE_NOT_FOUND;
    }
    const Map& map = in.map;
    const Place& own = map.places[id];
    const Admission& admission = map.admissions[id];
    populace_place_info out{};
    out.key = own.name.c_str();
    out.name = own.title.empty() ? out.key : own.title.c_str();
    out.kind = map.kinds[own.kind].name.c_str();
    out.area = map.areas[own.area].name.c_str();
    out.position = outer(own.position);
    out.slots = admission.slots;
    out.visitors = admission.visitors;
    out.taken = in.state.occupancy[id].taken;
    out.open = is_open(in.content, in.map, in.state, id);
    out.indoors = admission.shelters;
    out.village = outer(in, map.villages.of(id));
    out.plot = admission.plot;
    out.built = static_cast<float>(std::clamp(society::progress_at(in.content, in.state, id), 0.0, 1.0));
    const std::optional<Bounds> box = map.footprint_of(id);
    out.footprint_low = box ? populace_point{box->x0, box->y0, own.position.z} : out.position;
    out.footprint_high = box ? populace_point{box->x1, box->y1, own.position.z} : out.position;
    out.only_a_door = map.is_only_a_door(id) && !buildings::building_of(in.content, map, in.state, id);
    out.low = admission.bounded ? populace_point{own.bounds.x0, own.bounds.y0, own.position.z} : out.position;
    out.high = admission.bounded ? populace_point{own.bounds.x1, own.bounds.y1, own.position.z} : out.position;
    return deliver(info, out);
}

populace_status populace_get_slots(populace_world* world, populace_place place, populace_array* slots) {
    if (world == nullptr || slots == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const world::World& in = *world->world;
    const PlaceId id = inner(in, place);
    if (!id) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&] {
        const Map& map = in.map;
        world->slots.clear();
        for (const Slot& slot : map.fitting_of(id).slots) {
            const auto index = static_cast<std::uint16_t>(world->slots.size());
            const NavPoint nav_point = slot.offset ? in.navigator.nav_point(Location{id, index, Location::on_slot})
                                                   : in.navigator.nav_point(id);
            world->slots.push_back(
                {slot.name == ordinary ? nullptr : map.slot_names[slot.name].c_str(), or_null(slot.anchor),
                 outer(in, in.state.seating.holders[map.first_slots[id.index] + index]), outer(nav_point.point),
                 slot.facing.value_or(0), slot.facing.has_value(), or_null(slot.pose),
                 outer(bodies::approach_of(in.navigator, slot, nav_point).point)});
        }
        *slots = array_of(world->slots);
        return POPULACE_OK;
    });
}

populace_status populace_get_queue(populace_world* world, populace_place place, populace_array* people) {
    if (world == nullptr || people == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const world::World& in = *world->world;
    const PlaceId id = inner(in, place);
    if (!id) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&] {
        world->queue.clear();
        for (const queues::Waiter& waiter : in.state.queues.line_at(id)) {
            world->queue.push_back(outer(in, waiter.person));
        }
        *people = array_of(world->queue);
        return POPULACE_OK;
    });
}

// The C API's functions that describe buildings and their floors. Nothing here changes the world. The library lays a
// floor out in cells of its building, and these turn that into the world's metres.

#include "api/handle.hpp"
#include "features/bodies/doors.hpp"
#include "features/buildings/floor_cache.hpp"
#include "features/buildings/queries.hpp"
#include "map/outline.hpp"

#include <numbers>

using namespace populace;
using namespace populace::api;

namespace {

using buildings::Block;
using buildings::Square;

populace_tenant describe_tenant(const world::World& world, TenantId id) {
    const Tenant& tenant = world.map.buildings.tenants[id];
    const buildings::Storeys& storeys = world.state.buildings.storeys[id];
    return {outer(world, tenant.place), world.content.buildings.plans[tenant.plan].name.c_str(), storeys.first,
            storeys.count};
}

/// Turns the cells of one floor into points of the world.
struct FloorFrame {
    const Building& building;
    int floor = 0;

    populace_point point(Vector cells) const { return outer(building.to_world(cells, static_cast<float>(floor))); }
    float facing(Square way) const {
        const Vector turned = building.turned_to_world(way.as_vector());
        return std::atan2(turned.y, turned.x) * 180 / std::numbers::pi_v<float>;
    }
    populace_rectangle rectangle(const Block& block, Square front = {0, -1}) const {
        const Vector size = Square{block.width(), block.depth()}.as_vector() * indoor_cell;
        return {point(block.middle()), front.x == 0 ? size.x : size.y, front.x == 0 ? size.y : size.x, facing(front)};
    }
    populace_rectangle rectangle(const Extent& extent) const {
        return rectangle(Block{building.upper.left - extent.left, 0, building.upper.left + extent.right, extent.depth});
    }
};

/// Lists the walls that run in one direction, each as long as it can be.
void list_walls(const buildings::Floor& floor, const FloorFrame& frame, Square along, std::vector<populace_wall>& out) {
    const Square across{along.y, along.x};
    const Block& block = floor.block;
    const auto is_wall = [&](Square cell) {
        const auto is_gap = [&](const buildings::Doorway& each) {
            return each.is_front() && (each.cell == cell || each.cell + each.along() == cell) && across.y != 0;
        };
        if (block.has(cell) != block.has(cell - across)) {
            return std::ranges::none_of(floor.doorways, is_gap);
        }
        return block.has(cell) && floor.has_wall(cell - across, across);
    };
    Block{block.x0, block.y0, block.x1 + 1, block.y1 + 1}.each([&](Square start) {
        if (is_wall(start) && !is_wall(start - along)) {
            Square end = start;
            while (is_wall(end)) {
                end = end + along;
            }
            out.push_back({frame.point(start.as_vector()), frame.point(end.as_vector())});
        }
    });
}

void list_contents(const world::World& world, BuildingId id, const buildings::Floor& floor, const FloorFrame& frame,
                   populace_world::FloorLists& out) {
    const buildings::Settings& settings = world.content.buildings;
    for (const buildings::FloorRoom& room : floor.rooms) {
        out.rooms.push_back(
            {room.kind ? settings.rooms[room.kind].name.c_str() : nullptr, frame.rectangle(room.block), room.flat});
    }
    for (const buildings::Doorway& doorway : floor.doorways) {
        const Vector middle = doorway.middle();
        const Point position = frame.building.to_world(middle, static_cast<float>(frame.floor));
        out.doorways.push_back({frame.point(middle - doorway.along().as_vector()),
                                frame.point(middle + doorway.along().as_vector()),
                                bodies::is_door_open(world.state.sight, position), doorway.is_front()});
    }
    for (const buildings::Piece& piece : floor.pieces) {
        out.furniture.push_back(
            {settings.furniture[piece.kind].name.c_str(), frame.rectangle(piece.block, piece.front)});
    }
    for (const buildings::Spot& spot : floor.spots) {
        out.spots.push_back({spot.furniture ? settings.furniture[spot.furniture].name.c_str() : nullptr,
                             buildings::pose_at(settings, spot.furniture),
                             frame.point(spot.position),
                             frame.point(spot.approach.middle()),
                             frame.facing(spot.facing),
                             {}});
    }
    for (const bodies::Inside& inside : world.state.sight.insides) {
        if (inside.building == id && inside.goal.floor == frame.floor && inside.goal.index < out.spots.size()) {
            out.spots[inside.goal.index].holder = outer(world, inside.person);
        }
    }
}

} // namespace

populace_status populace_get_buildings(populace_world* world, populace_point low, populace_point high,
                                       populace_array* buildings) {
    if (world == nullptr || buildings == nullptr || std::isnan(low.x + low.y + high.x + high.y)) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        const world::World& in = *world->world;
        const auto within = [](float metres) { return std::clamp(metres, -beyond_all, beyond_all); };
        const Bounds box =
            joined(bounds_at({within(low.x), within(low.y)}), bounds_at({within(high.x), within(high.y)}));
        world->buildings.clear();
        world->tenants.clear();
        in.map.buildings.each_near(box, [&](BuildingId id) {
            const Building& own = in.map.buildings.rows[id];
            if (!overlap(bounds_of(own.corners_of(own.upper)), box)) {
                return;
            }
            const std::size_t before = world->tenants.size();
            for (TenantId tenant = own.first_tenant; tenant.index < own.first_tenant.index + own.tenants;
                 ++tenant.index) {
                if (buildings::building_of(in.content, in.map, in.state, in.map.buildings.tenants[tenant].place)) {
                    world->tenants.push_back(describe_tenant(in, tenant));
                }
            }
            const int floors = buildings::floors_of(in.map, in.state, id);
            if (world->tenants.size() > before) {
                world->buildings.push_back({outer(own.door),
                                            FloorFrame{own, 0}.rectangle(own.ground),
                                            FloorFrame{own, floors > 1 ? 1 : 0}.rectangle(own.extent_of(floors - 1)),
                                            static_cast<std::uint32_t>(floors),
                                            floor_height,
                                            {nullptr, world->tenants.size() - before, sizeof(populace_tenant)},
                                            own.in_solid});
            }
        });
        // The tenants are pointed to only now that their list has stopped growing.
        std::span<const populace_tenant> rest = world->tenants;
        for (populace_building& each : world->buildings) {
            const std::size_t count = each.tenants.count;
            each.tenants = array_of(rest.first(count));
            rest = rest.subspan(count);
        }
        *buildings = array_of(world->buildings);
        return POPULACE_OK;
    });
}

populace_status populace_get_floor(populace_world* world, populace_place place, uint32_t floor, populace_floor* info) {
    if (world == nullptr || !has_size(info)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const world::World& in = *world->world;
    const BuildingId id = buildings::building_of(in.content, in.map, in.state, inner(in, place));
    if (!id || floor >= static_cast<std::uint32_t>(buildings::floors_of(in.map, in.state, id))) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&] {
        const FloorFrame frame{in.map.buildings.rows[id], static_cast<int>(floor)};
        const buildings::Floor& own = buildings::floor_of(in.map, in.state, id, frame.floor);
        populace_world::FloorLists& lists = world->floor;
        std::apply([](auto&... list) { (list.clear(), ...); },
                   std::tie(lists.rooms, lists.walls, lists.doorways, lists.furniture, lists.spots));
        list_walls(own, frame, {1, 0}, lists.walls);
        list_walls(own, frame, {0, 1}, lists.walls);
        list_contents(in, id, own, frame, lists);
        return deliver(info,
                       {0, describe_tenant(in, own.tenant), frame.rectangle(own.block), array_of(lists.rooms),
                        array_of(lists.walls), array_of(lists.doorways), array_of(lists.furniture),
                        array_of(lists.spots), own.has_stairs ? frame.rectangle(own.stairs()) : populace_rectangle{},
                        own.has_lift ? frame.rectangle(own.lift()) : populace_rectangle{}});
    });
}

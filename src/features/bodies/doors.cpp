// Opens doors as bodies come up to them, and shuts them behind. Only bodies open doors, and no door holds one up.

#include "features/bodies/doors.hpp"

namespace populace::bodies {
namespace {

/// Play ticks for which a door stays open after the last body has needed it.
constexpr std::int64_t stays_open = 12;
/// The metres before an entry of `[doors]` at which a body opens it.
constexpr float arms_length = 1.5F;

auto order_of_door(Point position) { return std::tuple(position.x, position.y, position.z); }

auto find_door(auto& doors, Point position) {
    return std::ranges::lower_bound(doors, order_of_door(position), {},
                                    [](const OpenDoor& door) { return order_of_door(door.position); });
}

void announce_door(Simulation& sim, EventKind kind, PersonId id, const OpenDoor& door) {
    if (!sim.events.wanted(kind)) {
        return;
    }
    const std::optional<std::size_t> row =
        door.place ? std::nullopt : sim.view.navigator.surface().nearest_door(door.position, {}, 0.1F);
    Event event{kind, sim.state.now(), id, id ? sim.state.people[id].top.activity : ActivityId{}, door.place};
    event.detail = static_cast<std::uint32_t>(row.value_or(UINT32_MAX));
    event.position = door.position;
    sim.events.raise(event);
}

/// Returns where the body is about to pass a door or a link, if it is.
std::optional<Point> door_ahead(const Body& body, const PathCorridor& corridor) {
    if (corridor.count == 0) {
        return std::nullopt;
    }
    const PathCorridor::Waypoint& next = corridor.waypoints[corridor.next];
    if (next.is_door != 0) {
        return corridor.from;
    }
    const bool comes_up = corridor.next + 1 < corridor.count &&
                          corridor.waypoints.at(corridor.next + 1U).is_door != 0 &&
                          norm(next.point - body.position) < arms_length;
    return comes_up ? std::optional(next.point) : std::nullopt;
}

} // namespace

void hold_door_open(Simulation& sim, PersonId id, Point position, PlaceId place) {
    Array<OpenDoor>& doors = sim.state.sight.open_doors;
    auto door = find_door(doors, position);
    if (door == doors.end() || door->position != position) {
        door = doors.insert(door, {position, place, {}});
        announce_door(sim, EventKind::door_opened, id, *door);
    }
    door->shuts = sim.state.clock.play + stays_open;
}

void swing_doors(Simulation& sim) {
    Sight& sight = sim.state.sight;
    for (const Body& body : sim.map.doors.empty() ? std::span<Body>{} : sight.bodies) {
        const std::optional<Point> point =
            body.corridor != Body::no_corridor ? door_ahead(body, sight.corridors[body.corridor]) : std::nullopt;
        const std::optional<std::size_t> row =
            point ? sim.view.navigator.surface().nearest_door(*point, {}, 2) : std::nullopt;
        if (row && !sim.map.doors[*row].is_link) {
            hold_door_open(sim, body.person, sim.map.doors[*row].sides[0], {});
        }
    }
    const auto shuts = [&sim](const OpenDoor& door) { return door.shuts <= sim.state.clock.play; };
    for (const OpenDoor& door : sight.open_doors) {
        if (shuts(door)) {
            announce_door(sim, EventKind::door_shut, {}, door);
        }
    }
    std::erase_if(sight.open_doors, shuts);
    if (!sight.open_doors.empty()) {
        sight.astir = 1;
    }
}

bool is_door_open(const Sight& sight, Point position) {
    const auto door = find_door(sight.open_doors, position);
    return door != sight.open_doors.end() && door->position == position;
}

} // namespace populace::bodies

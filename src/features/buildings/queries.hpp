// Read-only questions about buildings, which any code may ask.

#pragma once

#include "features/society/queries.hpp"

namespace populace::buildings {

/// Returns the building that the place is in. A place has none if it lacks a plan, is a plot that is not yet built, or
/// has been added or moved by the game.
inline BuildingId building_of(const Content& content, const Map& map, const State& state, PlaceId place) {
    const BuildingId id = place.index < map.buildings.of_place.size() ? map.buildings.of_place[place] : BuildingId{};
    const bool stands = id && !map.admissions[place].gone &&
                        map.places[place].position == map.buildings.rows[id].door &&
                        (!map.admissions[place].plot || society::progress_at(content, state, place) >= 1);
    return stands ? id : BuildingId{};
}

/// Returns the building in which the person is staying, or none.
inline BuildingId building_around(const Content& content, const Map& map, const State& state, PersonId id) {
    const Person& person = state.people[id];
    return person.flags.has(PersonFlag::walking) ? BuildingId{} : building_of(content, map, state, person.at.place);
}

/// Returns the length of the walk from within the place to its door, which is 0 if it has no building.
inline Length way_out_of(const State& state, PlaceId place) {
    return place.index < state.buildings.ways_out.size() ? 10U * state.buildings.ways_out[place] : 0;
}

inline int floors_of(const Map& map, const State& state, BuildingId id) {
    const Building& own = map.buildings.rows[id];
    const Storeys& top = state.buildings.storeys[TenantId(own.first_tenant.index + own.tenants - 1U)];
    return top.first + top.count;
}

} // namespace populace::buildings

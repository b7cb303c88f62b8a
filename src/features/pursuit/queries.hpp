// Read-only questions about where people truly stand, which any code may ask. To the rest of the simulation a building
// is its door. These look inside, as a chase or a conversation has to.

#pragma once

#include "sim/whereabouts.hpp"

namespace populace::pursuit {

struct Standpoint {
    Point point;
    AreaId area = outdoors;
    BuildingId building{}; ///< The one that the point is in, if any.
    Vector velocity{};
};

Standpoint standpoint_of(const View& view, PersonId id);
Standpoint standpoint_at(const View& view, Point point, AreaId area);

/// Returns whether the two are within that many metres of each other, with no wall or floor between them.
bool is_within_reach(const View& view, const Standpoint& own, const Standpoint& other, float metres);

/// Returns the place of the floor that the point is on, if it is in a building.
PlaceId tenant_at(const View& view, const Standpoint& at);
/// Returns whether the point is within the place's bounds or, if it has none, in its room or within 2 m of it.
bool covers(const Map& map, PlaceId place, const Standpoint& at);
/// Returns the place that the person is at or, for someone at none, the nearest that they stand in. That may take a
/// look at every place.
PlaceId place_around(const View& view, PersonId id);

} // namespace populace::pursuit

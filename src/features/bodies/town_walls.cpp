#include "features/bodies/town_walls.hpp"

namespace populace::bodies {
namespace {

/// The metres that a body's middle keeps from a wall.
constexpr float berth = 0.2F;
/// The metres within which buildings are looked for.
constexpr float widest_clearing = 4;

/// Returns the way to the point from the nearest part of the building's ground floor, in metres and in the building's
/// own axes. It is zero within the walls.
Vector way_from(const Building& building, Point point) {
    const Vector at = building.to_cells(point);
    const auto [x0, y0, x1, y1] = building.box_of(building.ground);
    return (at - Vector{std::clamp(at.x, x0, x1), std::clamp(at.y, y0, y1)}) * indoor_cell;
}

/// Returns whether the corridor's next leg leads right through the building, as one to a point behind it may. A leg
/// that only cuts a corner does not count, since the body can slide round that.
bool leads_through(const PathCorridor& corridor, const Building& building) {
    constexpr float corner = 1.25F / indoor_cell;
    return corridor.count > 0 &&
           clipped(building.to_cells(corridor.from), building.to_cells(corridor.waypoints[corridor.next].point),
                   widened(building.box_of(building.ground), -corner));
}

} // namespace

void TownWalls::make_room() {
    clearings_.reserve(has_walls() ? sight_.corridors.capacity() : 0);
    clearings_.resize(has_walls() ? sight_.corridors.size() : 0);
}

Vector TownWalls::push_for(const Body& body, Vector step) {
    const bool walks = body.corridor != Body::no_corridor;
    Clearing unkept;
    Clearing& clearing = walks ? clearings_[body.corridor] : unkept;
    const Point to = body.position + step;
    if (const Vector off = to - clearing.centre; dot(off, off) < clearing.radius * clearing.radius) {
        return {};
    }
    Vector push;
    float nearest = widest_clearing;
    map_.buildings.each_near(widened(bounds_at(to), widest_clearing), [&](BuildingId id) {
        const Building& building = map_.buildings.rows[id];
        const float gap = norm(way_from(building, to));
        nearest = std::min(nearest, gap);
        if (gap >= berth || building.is_plot || body.area != outdoors || building.floor_at(to) != 0 ||
            (walks && leads_through(sight_.corridors[body.corridor], building))) {
            return;
        }
        // The body slides along the wall. One that is too near already gets no nearer, and one within may come out.
        const Vector way = way_from(building, body.position);
        const Vector outward = building.turned_to_world(unit(way));
        push = push + outward * std::max(-dot(step + push, outward) - std::max(norm(way) - berth, 0.0F), 0.0F);
    });
    clearing = {to, std::max(nearest - (2 * berth), 0.0F)};
    return push;
}

} // namespace populace::bodies

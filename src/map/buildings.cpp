// Tells which building a point is in, and whether a line passes through the wall of one.

#include "map/buildings.hpp"

namespace populace::inline map {

bool Building::contains(Point point) const {
    const int floor = floor_at(point);
    const Bounds box = box_of(extent_of(floor));
    const Vector at = to_cells(point);
    return floor >= 0 && at.x > box.x0 && at.x < box.x1 && at.y > box.y0 && at.y < box.y1;
}

std::optional<Bounds> clipped(Vector from, Vector to, const Bounds& box) {
    const Vector way = to - from;
    float first = 0;
    float last = 1;
    const auto keep = [&](float start, float step, float low, float high) {
        if (std::abs(step) < 1e-6F) {
            return start >= low && start <= high;
        }
        const float enters = (low - start) / step;
        const float leaves = (high - start) / step;
        first = std::max(first, std::min(enters, leaves));
        last = std::min(last, std::max(enters, leaves));
        return first <= last;
    };
    if (!keep(from.x, way.x, box.x0, box.x1) || !keep(from.y, way.y, box.y0, box.y1)) {
        return std::nullopt;
    }
    return joined(bounds_at(Point{} + (from + way * first)), bounds_at(Point{} + (from + way * last)));
}

BuildingId Buildings::at(Point point) const {
    BuildingId found;
    each_near(bounds_at(point), [&](BuildingId id) {
        if (!rows[id].is_plot && rows[id].contains(point)) {
            found = id;
        }
    });
    return found;
}

bool Buildings::is_wall_between(Point from, Point to) const {
    bool found = false;
    each_near(joined(bounds_at(from), bounds_at(to)), [&](BuildingId id) {
        const Building& own = rows[id];
        found = found || (!own.is_plot && std::max(from.z, to.z) > own.origin.z - 1 &&
                          clipped(own.to_cells(from), own.to_cells(to), own.box_of(own.ground)) &&
                          !(own.contains(from) && own.contains(to)));
    });
    return found;
}

} // namespace populace::inline map

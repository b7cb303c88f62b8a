// Tests points, lines and moving discs against the walls of the grid and of the polygons. Sight is stopped by cells
// that are not low, by occluders, by the edges of a tile that has no occluders, and by floors.

#include "nav/walls.hpp"

#include "core/limits.hpp"

namespace populace::nav {
namespace {

std::int64_t floor_of(float cells) { return static_cast<std::int64_t>(std::floor(cells)); }

/// Returns the cell's index, or nothing if it is off the grid.
std::optional<std::size_t> index_on(const Grid& grid, std::int64_t x, std::int64_t y) {
    const bool holds = x >= 0 && y >= 0 && std::cmp_less(x, grid.columns) && std::cmp_less(y, grid.rows());
    return holds ? std::optional((static_cast<std::size_t>(y) * grid.columns) + static_cast<std::size_t>(x))
                 : std::nullopt;
}

/// Returns whether no cell between the two points is too high to see over. It takes one column at a time.
bool is_in_line_of_sight(const Grid& grid, Point from, Point to) {
    const Vector a = ((from.x <= to.x ? from : to) - grid.origin) * (1 / grid.cell);
    const Vector b = ((from.x <= to.x ? to : from) - grid.origin) * (1 / grid.cell);
    const auto row_at = [&](std::int64_t x, float if_upright) {
        return b.x - a.x < 1e-4F
                   ? if_upright
                   : a.y + ((b.y - a.y) * (std::clamp(static_cast<float>(x), a.x, b.x) - a.x) / (b.x - a.x));
    };
    constexpr auto side = static_cast<std::int64_t>(limits::grid_side);
    for (std::int64_t x = std::max<std::int64_t>(floor_of(a.x), 0); x <= std::min(floor_of(b.x), side); ++x) {
        const float enters = row_at(x, a.y);
        const float leaves = row_at(x + 1, b.y);
        const std::int64_t last = std::min(floor_of(std::max(enters, leaves)), side);
        for (std::int64_t y = std::max<std::int64_t>(floor_of(std::min(enters, leaves)), 0); y <= last; ++y) {
            if (const std::optional<std::size_t> cell = index_on(grid, x, y);
                cell && grid.bars(*cell) && (grid.low.empty() || !grid.low[*cell])) {
                return false;
            }
        }
    }
    return true;
}

/// Returns how far a disc gets that steps from a free cell, once it has been pushed clear of the blocked ones.
Vector slide_on_cells(const CellLayer& layer, Point from, Vector step, float radius) {
    const Grid& grid = layer.grid();
    const float clearance = clearance_for(grid, radius);
    const Vector start = (from - grid.origin) * (1 / grid.cell);
    const auto is_blocked = [&](std::int64_t x, std::int64_t y) {
        const Cell cell{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
        return !layer.holds(cell) || !layer.is_open(cell);
    };
    // A step that ends in a wall, or that is long enough to cross one, is taken along one axis if that is free.
    const auto is_free = [&](Vector way) {
        const Vector end = start + way * (1 / grid.cell);
        return !is_blocked(floor_of(end.x), floor_of(end.y)) &&
               (norm(way) <= clearance || layer.is_clear(from, from + way, 0));
    };
    const std::array ways{step, Vector{step.x, 0}, Vector{0, step.y}};
    const auto taken = std::ranges::find_if(ways, is_free);
    step = taken != ways.end() ? *taken : Vector{};
    const float reach = clearance / grid.cell;
    const Vector end = start + step * (1 / grid.cell);
    for (std::int64_t y = floor_of(end.y - reach); y <= floor_of(end.y + reach); ++y) {
        for (std::int64_t x = floor_of(end.x - reach); x <= floor_of(end.x + reach); ++x) {
            if (is_blocked(x, y)) {
                const Vector at = start + step * (1 / grid.cell);
                const Vector away{at.x - std::clamp(at.x, static_cast<float>(x), static_cast<float>(x + 1)),
                                  at.y - std::clamp(at.y, static_cast<float>(y), static_cast<float>(y + 1))};
                step = step + unit(away) * (std::max(reach - norm(away), 0.0F) * grid.cell);
            }
        }
    }
    return step;
}

Point raised(Point point, float metres) { return {point.x, point.y, point.z + metres}; }

/// Returns the point moved a little toward `from`, so that a spot on a wall's face, such as where a shot has struck, is
/// sensed from in front of that wall.
Point drawn_toward(Point from, Point point) { return point + unit(from - point) * 0.03F; }

} // namespace

bool Walls::has_any_near(const Bounds& box, AreaId area) const {
    bool found =
        ground_->sources[area].cells || (ground_->sources[area].fillers && overlap(box, ground_->mesh.bounds()));
    ground_->mesh.each_within(has_any_in(area) && !found ? box : no_bounds,
                              [&found](PolygonId /*id*/) { found = true; });
    return found;
}

Foothold Walls::foothold_at(Point point, AreaId area) const {
    const Ground::Sources has = ground_->sources[area];
    if (has.tiles || has.fillers) {
        // Rounding may leave a body just outside its polygon.
        const Mesh::Spot spot = ground_->mesh.nearest(point, area, 0.9);
        if (spot.polygon && norm(spot.point - point) <= 2 * tolerance_at(point)) {
            return {Footing::polygon, spot.polygon};
        }
    }
    const Grid& grid = ground_->map->grid;
    const std::optional<std::size_t> cell = has.cells ? grid.cell_at(point) : std::nullopt;
    return {cell && !grid.bars(*cell) ? Footing::cell : Footing::floor};
}

bool Walls::is_in_wall(Point point, AreaId area) const {
    if (!has_any_in(area) || foothold_at(point, area)) {
        return false;
    }
    const NavPoint nav_point = Surface(*ground_).snap(point, area);
    if (!nav_point.has_lane()) {
        return nav_point.footing != Footing::uncharted;
    }
    const Ground::Sources has = ground_->sources[area];
    return !Surface(*ground_).is_within_lane(nav_point) &&
           ((has.fillers && has_any_near(widened(bounds_at(point), 500), area)) ||
            (has.cells && ground_->map->grid.cell_at(point)));
}

Vector Walls::slide(Foothold& foothold, Point from, Vector step, float radius) const {
    switch (foothold.footing) {
    case Footing::polygon: return ground_->mesh.slide(foothold.polygon, from, step, radius);
    case Footing::cell: return slide_on_cells(ground_->layers.front(), from, step, radius);
    default: return step;
    }
}

void Walls::settle(const Foothold& foothold, Point& point, AreaId& area) const {
    if (foothold.polygon) {
        point = ground_->mesh[foothold.polygon].nearest_point(point);
        area = ground_->mesh[foothold.polygon].area;
    }
}

Point Walls::step_from(Point from, AreaId area, Vector step, float radius) const {
    Foothold foothold = foothold_at(from, area);
    Point to = from + slide(foothold, from, step, radius);
    settle(foothold, to, area);
    return to;
}

bool Walls::is_clear(Point from, Point to, AreaId area, float radius) const {
    const Foothold foothold = foothold_at(from, area);
    if (foothold.polygon) {
        const Mesh::Cast hit = ground_->mesh.cast(foothold.polygon, from, {}, to - from);
        const Polygon& end = ground_->mesh[hit.polygon];
        return (1 - hit.share) * norm(to - from) <= tolerance_at(to) &&
               (end.is_filler || std::abs(end.height_at(to) - to.z) < 1.2F);
    }
    if (foothold) {
        return ground_->layers.front().is_clear(from, to, clearance_for(ground_->map->grid, radius));
    }
    return !has_any_near(joined(bounds_at(from), bounds_at(to)), area);
}

float Walls::free_share(const Foothold& foothold, Point from, Vector step) const {
    if (foothold.polygon) {
        return static_cast<float>(ground_->mesh.cast(foothold.polygon, from, {}, step).share);
    }
    float share = 0;
    for (unsigned halvings = 0; halvings <= 8 && share < 1; ++halvings) {
        const float part = 1 / static_cast<float>(1U << halvings);
        share += ground_->layers.front().is_clear(from, from + step * (share + part), 0) ? part : 0;
    }
    return share;
}

bool Walls::passes_a_floor(Point from, Point to, AreaId area) const {
    if (from.z > to.z) {
        std::swap(from, to);
    }
    const NavPoint ground = Surface(*ground_).onto_ground(Surface(*ground_).snap(from, area));
    const float level = ground.has_lane() ? ground.point.z : ground_->map->areas[area].z;
    // An open floor may be a hillside whose height nobody has given, so only a steep line counts there.
    bool passes = from.z < level - 0.5F && to.z > level && (ground.has_lane() || to.z - from.z > norm(to - from) / 4);
    const LaneGraph& graph = ground_->graph;
    graph.tree().each_within(widened(joined(bounds_at(from), bounds_at(to)), 32), [&](std::uint32_t row) {
        const Edge& edge = graph.edges()[EdgeId(row)];
        const Point a = graph.nodes()[edge.a].point;
        const Point b = graph.nodes()[edge.b].point;
        const auto height_over = [&](Point point) { return point.z - blend(a, b, share_along(point, a, b)).z; };
        if (edge.kind == Edge::Kind::lane && edge.area == area && height_over(from) < 0 && height_over(to) > 0) {
            const Point crossing = blend(from, to, height_over(from) / (height_over(from) - height_over(to)));
            passes = passes || is_within(crossing, a, b, static_cast<float>(edge.quarters) / 8);
        }
    });
    return passes;
}

bool Walls::is_open_line(Point from, float above_from, Point to, float above_to, AreaId area) const {
    const Mesh& mesh = ground_->mesh;
    const Ground::Sources has = ground_->sources[area];
    const Point eye = raised(from, above_from);
    const Point target = raised(to, above_to);
    if ((has.has_walls() && mesh.is_occluded(eye, target)) ||
        (has.cells && !is_in_line_of_sight(ground_->map->grid, from, to)) ||
        (area == outdoors && ground_->map->buildings.is_wall_between(from, to))) {
        return false;
    }
    const auto spot_at = [&](Point point) {
        const Mesh::Spot spot = mesh.nearest(point, area, 1.5);
        return spot.polygon ? spot : mesh.above_or_below(point, area);
    };
    const std::array spots = has.tiles ? std::array{spot_at(from), spot_at(to)} : std::array<Mesh::Spot, 2>{};
    if (std::ranges::any_of(spots, [&mesh](const Mesh::Spot& spot) {
            return spot.polygon && !mesh.has_occluders(mesh[spot.polygon]);
        })) {
        return spots[0].polygon && spots[1].polygon && mesh.is_over_surface(spots[0], eye.z, spots[1], target.z);
    }
    return spots[0].polygon || std::abs(from.z - to.z) < chest_height || !passes_a_floor(eye, target, area);
}

Point Walls::target_for(Point point, AreaId area) const {
    const Mesh::Spot under =
        ground_->sources[area].tiles ? ground_->mesh.nearest(point, area, 1.5) : Mesh::Spot{{}, point};
    const bool is_in_the_air = ground_->sources[area].tiles && (!under.polygon || point.z - under.point.z > 0.6F);
    return raised(point, is_in_the_air ? 0 : chest_height);
}

bool Walls::is_in_sight(Point from, Point to, AreaId area) const {
    const Point near = drawn_toward(from, to);
    if (target_for(to, area) == to) {
        return is_open_line(from, eye_height, near, 0, area);
    }
    return is_open_line(from, eye_height, near, chest_height, area) &&
           is_open_line(from, eye_height, near, eye_height, area);
}

bool Walls::is_in_earshot(Point from, Point to, AreaId area) const {
    return is_open_line(from, eye_height, drawn_toward(from, to), chest_height, area);
}

bool Walls::is_in_reach(Point from, Point to, AreaId area) const {
    return std::abs(from.z - to.z) <= 2 && is_open_line(from, chest_height + 0.3F, to, 0.5F, area);
}

} // namespace populace::nav

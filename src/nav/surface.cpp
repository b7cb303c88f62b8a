// The ways in which `Surface` snaps a point. A point on cells or polygons stays on those, and any other goes to
// whatever ground is nearest. The nearest lane would sometimes make a person double back, so some variants reuse the
// lane of the goal, the start or an earlier position. A spur is the straight step from a point to its ground.

#include "nav/surface.hpp"

#include "nav/walls.hpp"

namespace populace::nav {
namespace {

/// Metres within which a point counts as on the cells or polygons, even if a lane is nearer.
constexpr double on_the_surface = 0.75;
/// Metres within which a point belongs to the nearest polygon, rather than to one right above or below it.
constexpr double by_a_polygon = 2.5;

/// Metres from its middle within which someone can be found to stand on a bridge, a tunnel or a passage.
constexpr double widest_passage = 4;

bool is_a_filler(const Polygon& polygon) { return polygon.is_filler; }
bool is_from_a_tile(const Polygon& polygon) { return !polygon.is_filler; }

} // namespace

std::optional<NavPoint> Surface::nearest_lane(Point point, AreaId area, bool for_door, double reach,
                                              const auto& accepts) const {
    const LaneGraph& graph = ground_->graph;
    std::pair best(reach, 0U);
    EdgeId found;
    double found_share = 0;
    // The slack keeps rounding from passing over an edge that ties.
    double limit = reach + 0.02;
    graph.tree().each_near(point, limit, [&](std::uint32_t row) {
        const Edge& edge = graph.edges()[EdgeId(row)];
        if (edge.area != area || edge.kind == Edge::Kind::doorway || (for_door && edge.kind != Edge::Kind::lane)) {
            return;
        }
        const Point a = for_door ? ground_->map->lanes[edge.owner].points[edge.segment] : graph.nodes()[edge.a].point;
        const Point b =
            for_door ? ground_->map->lanes[edge.owner].points[edge.segment + 1] : graph.nodes()[edge.b].point;
        const double share = nearest_share(point, a, b);
        const std::pair own(distance(point, blend(a, b, share)),
                            for_door ? mix_key(mix_key(edge.quarters, a), b) : edge.key);
        if (own < best && accepts(edge, blend(a, b, share))) {
            best = own;
            found = EdgeId(row);
            found_share = share;
            limit = (own.first * 1.001) + tolerance_at(point);
        }
    });
    if (!found) {
        return std::nullopt;
    }
    NavPoint nav_point = graph.attach(point, found, found_share);
    if (for_door) {
        nav_point.spur = static_cast<Length>(best.first * 100);
    }
    return nav_point;
}

std::optional<NavPoint> Surface::find_lane(Point point, AreaId area, Subject subject) const {
    const Ground::Sources has = ground_->sources[area];
    const bool for_door = subject == Subject::door;
    const auto opens = [&has](const Edge& edge, Point /*foot*/) { return edge.frontage || !has.frontage; };
    const std::optional<NavPoint> nearest = nearest_lane(point, area, for_door, beyond_all, opens);
    if (!nearest || nearest->spur == 0 || subject == Subject::spawn) {
        return nearest;
    }
    if (subject == Subject::person && has.frontage && has.passages && !is_within_lane(*nearest)) {
        const auto is_underfoot = [point](const Edge& edge, Point foot) {
            return !edge.frontage && distance(point, foot) <= 0.5 + (edge.quarters / 8.0);
        };
        if (const std::optional<NavPoint> passage = nearest_lane(point, area, false, widest_passage, is_underfoot)) {
            return passage;
        }
    }
    // A lane that can be reached without passing through a solid or a building is better, unless it is much further
    // off.
    const double much_further = (2 * metres(nearest->spur)) + 100;
    const auto is_walled_off = [&](Point foot) { return ground_->map->buildings.is_wall_between(point, foot); };
    if (subject == Subject::person && ground_->map->town && area == outdoors && !has.fillers &&
        !is_within_lane(*nearest) && is_walled_off(ground_->graph.lane_point(*nearest)) &&
        !ground_->map->buildings.at(point)) {
        const auto is_open = [&](const Edge& edge, Point foot) { return opens(edge, foot) && !is_walled_off(foot); };
        return nearest_lane(point, area, false, much_further, is_open).value_or(*nearest);
    }
    const Mesh::Spot start = has.fillers ? ground_->mesh.nearest(point, area, beyond_all, is_a_filler) : Mesh::Spot{};
    const auto is_in_the_open = [&](const Edge& edge, Point foot) {
        return opens(edge, foot) && ground_->mesh.cast(start.polygon, start.point, {}, foot - start.point).share == 1;
    };
    if (!start.polygon ||
        (!for_door && is_in_the_open(ground_->graph.edge_of(*nearest), ground_->graph.lane_point(*nearest)))) {
        return nearest;
    }
    return nearest_lane(point, area, for_door, much_further, is_in_the_open).value_or(*nearest);
}

bool Surface::has_open_spur(const NavPoint& nav_point) const {
    const Point foot = onto_ground(nav_point).point;
    if (nav_point.area == outdoors && (ground_->carriageways.meets(nav_point.point, foot, 0) ||
                                       ground_->map->buildings.is_wall_between(nav_point.point, foot))) {
        return false;
    }
    const Mesh::Spot start = nav_point.has_lane() && ground_->sources[nav_point.area].fillers
                                 ? ground_->mesh.nearest(nav_point.point, nav_point.area, on_the_surface, is_a_filler)
                                 : Mesh::Spot{};
    return !start.polygon || ground_->mesh.cast(start.polygon, start.point, {}, foot - start.point).share == 1;
}

NavPoint Surface::on_cell(Point point, Cell cell) const {
    NavPoint nav_point{point, ground_->layers.front().index_of(cell), 0, 0, 0, outdoors, Footing::cell};
    nav_point.spur = length_between(point, onto_ground(nav_point).point);
    return nav_point;
}

NavPoint Surface::on_polygon(Point point, const Mesh::Spot& spot) const {
    return {
        point,           spot.polygon.index, 0, 0, length_between(point, spot.point), ground_->mesh[spot.polygon].area,
        Footing::polygon};
}

NavPoint Surface::find_footing(Point point, AreaId area, Subject subject) const {
    if (ground_->map->areas[area].gone) {
        area = outdoors;
    }
    const Ground::Sources has = ground_->sources[area];
    NavPoint best = NavPoint::unsnapped(point, area);
    if (!has.lanes && !has.has_walls()) {
        return best;
    }
    best.footing = Footing::nowhere;
    double reach = beyond_all;
    if (const std::optional<NavPoint> lane = has.lanes ? find_lane(point, area, subject) : std::nullopt) {
        best = *lane;
        reach = std::max(metres(best.spur), on_the_surface);
    }
    if (const std::optional<Cell> cell =
            has.cells ? ground_->layers.front().nearest_open(point, reach + ground_->map->grid.cell) : std::nullopt) {
        if (const NavPoint own = on_cell(point, *cell);
            !has.lanes || metres(own.spur) < metres(best.spur) || own.spur == 0) {
            best = own;
            reach = std::max(metres(best.spur), on_the_surface);
        }
    }
    if (!has.has_polygons()) {
        return best;
    }
    const Mesh& mesh = ground_->mesh;
    Mesh::Spot spot = has.lanes && has.fillers
                          ? mesh.nearest(point, area, reach, is_from_a_tile)
                          : mesh.nearest(point, area, has.lanes || has.cells ? reach : by_a_polygon);
    if (best.footing == Footing::cell && best.spur == 0 && norm(spot.point - point) > tolerance_at(point)) {
        return best;
    }
    const auto is_beyond_its_tile = [&] {
        const Polygon& polygon = mesh[spot.polygon];
        return norm(spot.point - point) > on_the_surface && !polygon.is_filler &&
               ground_->map->tiles[polygon.tile - 1].shape.is_streamed();
    };
    if (has.uncharted && (!spot.polygon || is_beyond_its_tile()) && !mesh.is_charted(point)) {
        best.footing = Footing::uncharted;
        return best;
    }
    if (!spot.polygon && !has.lanes && !has.cells) {
        spot = mesh.above_or_below(point, area);
        spot = spot.polygon ? spot : mesh.nearest(point, area, reach);
    }
    return spot.polygon ? on_polygon(point, spot) : best;
}

NavPoint Surface::onto_open_ground(const NavPoint& nav_point) const {
    if (nav_point.has_lane() && ground_->sources[nav_point.area].fillers) {
        const Mesh::Spot spot = ground_->mesh.nearest(nav_point.point, nav_point.area, metres(nav_point.spur));
        return spot.polygon ? by_way_of(spot.point, nav_point) : onto_ground(nav_point);
    }
    return nav_point.is_on_surface() ? onto_ground(nav_point) : nav_point;
}

NavPoint Surface::snap_if_on_surface(Point point, AreaId area) const {
    const Ground::Sources has = ground_->sources[area];
    const Mesh::Spot spot =
        has.tiles ? ground_->mesh.nearest(point, area, on_the_surface, is_from_a_tile) : Mesh::Spot{};
    const Grid& grid = ground_->map->grid;
    const std::optional<std::size_t> cell =
        has.cells && std::abs(point.z - grid.origin.z) < 1 ? grid.cell_at(point) : std::nullopt;
    if (cell && !grid.bars(*cell) && (!spot.polygon || norm(spot.point - point) > tolerance_at(point))) {
        return on_cell(point, ground_->layers.front().cell_at(static_cast<std::uint32_t>(*cell)));
    }
    return spot.polygon ? on_polygon(point, spot) : NavPoint{};
}

NavPoint Surface::by_way_of(Point point, const NavPoint& other) const {
    NavPoint nav_point = other;
    nav_point.point = point;
    nav_point.spur = length_between(point, onto_ground(nav_point).point);
    return nav_point;
}

NavPoint Surface::snap_beside(Point point, const NavPoint& other) const {
    const NavPoint own = snap(point, other.area);
    const std::uint64_t component = component_of(other);
    if (component_of(own) == component) {
        return own;
    }
    const double reach = std::min(distance(point, other.point), 30.0);
    if (other.footing == Footing::polygon) {
        const Mesh::Spot spot = ground_->mesh.nearest(point, other.area, reach, [&](const Polygon& polygon) {
            return component_of(on_polygon(point, {ground_->mesh.id_of(polygon), point})) == component;
        });
        return spot.polygon ? on_polygon(point, spot) : by_way_of(point, other);
    }
    const auto is_joined = [&](Cell cell) { return component_of(on_cell(point, cell)) == component; };
    const std::optional<Cell> cell =
        other.footing == Footing::cell ? ground_->layers.front().nearest_open(point, reach, is_joined) : std::nullopt;
    return cell ? on_cell(point, *cell) : by_way_of(point, other);
}

NavPoint Surface::snap_toward(Point point, AreaId area, const NavPoint& goal) const {
    const NavPoint nearest = snap(point, area);
    if (area != goal.area || !goal.has_lane() || !nearest.has_lane()) {
        return nearest;
    }
    const NavPoint own = by_way_of(point, goal);
    const Length to_goal = length_between(point, goal.point);
    constexpr Length slack = 150;
    // The point takes the goal's way onto the lanes if it is about on the goal's spur, or is nearer to the goal than to
    // any lane.
    const bool is_on_spur = own.spur + to_goal <= goal.spur + slack;
    if (!ground_->sources[area].has_walls()) {
        return is_on_spur || to_goal < nearest.spur ? own : nearest;
    }
    // From beside a spur that passes close to a wall, the straight line may lead through that wall.
    const Walls walls(*ground_);
    const auto is_cut_off = [&] {
        return walls.foothold_at(point, area) && !walls.is_clear(point, goal.point, area, 0) && has_open_spur(goal);
    };
    return is_on_spur && !is_cut_off() ? own : nearest;
}

NavPoint Surface::snap_after_drift(Point point, AreaId area, const NavPoint& before, double slack) const {
    const NavPoint nearest = snap(point, area);
    if (!nearest.has_lane() || !before.has_lane() || before.area != area) {
        return nearest;
    }
    const NavPoint kept = by_way_of(point, before);
    return metres(nearest.spur) > slack && kept.spur < 2 * nearest.spur ? kept : nearest;
}

bool Surface::can_cut_across(Point point, const NavPoint& other, float longest) const {
    const float gap = norm(point - other.point);
    return other.has_lane() && gap < longest && std::abs(point.z - other.point.z) < 1 + (gap / 4) &&
           (other.area != outdoors || (!ground_->carriageways.meets(other.point, point, 0) &&
                                       !ground_->map->buildings.is_wall_between(other.point, point))) &&
           Walls(*ground_).is_clear(point, other.point, other.area, 0);
}

NavPoint Surface::snap_goal(Point point, AreaId area, const NavPoint& start) const {
    const Buildings& buildings = ground_->map->buildings;
    if (const BuildingId building = area == outdoors ? buildings.at(point) : BuildingId{}) {
        return snap_place(buildings.rows[building].door, area);
    }
    const NavPoint nearest = snap_to_ground(point, area);
    if (nearest.footing == Footing::polygon && start.footing == Footing::polygon && !are_connected(nearest, start)) {
        return onto_ground(snap_beside(point, start));
    }
    if (nearest.has_lane() && start.area == area && !ground_->sources[area].has_walls() &&
        can_cut_across(point, start)) {
        return by_way_of(point, start);
    }
    const NavPoint foot = onto_ground(nearest);
    return area == outdoors && buildings.is_wall_between(nearest.point, foot.point) ? foot : nearest;
}

NavPoint Surface::clear_of_buildings(const NavPoint& nav_point) const {
    const bool is_walled_off = ground_->map->town && nav_point.area == outdoors && !is_within_lane(nav_point) &&
                               ground_->map->buildings.is_wall_between(nav_point.point, onto_ground(nav_point).point);
    return is_walled_off ? snap_goal(nav_point.point, outdoors, {}) : nav_point;
}

std::optional<NavPoint> Surface::snap_as_saved(const NavPoint& saved, AreaId area, const NavPoint& place) const {
    if (!place.has_lane() || place.along != saved.along || place.area != area ||
        by_way_of(saved.point, place).spur > saved.spur + 1) {
        return std::nullopt;
    }
    NavPoint nav_point = by_way_of(saved.point, place);
    nav_point.spur = saved.spur;
    return nav_point;
}

NavPoint Surface::find_again(const NavPoint& kept) const {
    NavPoint found = kept;
    found.footing = Footing::nowhere;
    const Bounds near = widened(bounds_at(kept.point), static_cast<float>(metres(kept.spur)) + 1);
    ground_->graph.tree().each_within(kept.key != 0 ? near : no_bounds, [&](std::uint32_t row) {
        if (const Edge& edge = ground_->graph.edges()[EdgeId(row)]; edge.key == kept.key && kept.along <= edge.length) {
            found.row = row;
            found.footing = Footing::lane;
        }
    });
    return found.has_lane() ? found : snap(kept.point, kept.area);
}

NavPoint Surface::onto_ground(const NavPoint& nav_point) const {
    NavPoint foot = nav_point;
    foot.spur = 0;
    if (nav_point.has_lane()) {
        foot.point = ground_->graph.lane_point(nav_point);
    } else if (nav_point.footing == Footing::polygon) {
        foot.point = ground_->mesh[PolygonId(nav_point.row)].nearest_point(nav_point.point);
    } else if (const Grid& grid = ground_->map->grid;
               nav_point.footing == Footing::cell && grid.cell_at(nav_point.point) != nav_point.row) {
        // The point stops short of the cell's edge, so that a body has room there.
        const Bounds square = widened(grid.square_of(nav_point.row), -std::min(0.3F, 0.45F * grid.cell));
        foot.point.x = std::max(std::min(foot.point.x, square.x1), square.x0);
        foot.point.y = std::max(std::min(foot.point.y, square.y1), square.y0);
    }
    return foot;
}

float Surface::reach_of_cells(const Ground& ground) {
    const std::int32_t widest = std::ranges::max_element(ground.layers, {}, &CellLayer::width)->width();
    return (widest > 1 ? 2.0F : 0.0F) + (static_cast<float>(2 * widest) * ground.map->grid.cell);
}

std::optional<Cell> Surface::cell_in(const CellLayer& layer, const NavPoint& nav_point) const {
    if (layer.width() == 1) {
        return layer.cell_at(nav_point.row);
    }
    const Point foot = onto_ground(nav_point).point;
    return layer.nearest_open(foot, 2 + (layer.width() * double{layer.grid().cell}), [&](Cell cell) {
        return ground_->layers.front().is_clear(foot, layer.middle_of(cell), 0);
    });
}

float Surface::reach_of(Point point, const NavPoint& snapped) {
    if (snapped.footing == Footing::floor) {
        return -1;
    }
    if (snapped.footing == Footing::nowhere) {
        return beyond_all;
    }
    const double gap = distance(point, snapped.point) + metres(snapped.spur);
    return static_cast<float>(snapped.has_lane() ? gap + 1 : (2 * gap) + by_a_polygon + 1);
}

std::uint32_t Surface::zone_of(const NavPoint& nav_point) const {
    const Zones& zones = ground_->zones;
    switch (nav_point.footing) {
    case Footing::lane: return zones.zone_of(*ground_, Vertex(ground_->graph.edge_of(nav_point).a));
    case Footing::cell: return zones.zone_of(*ground_, zones.region_of(ground_->layers.front().cell_at(nav_point.row)));
    case Footing::polygon: return zones.zone_of(*ground_, Vertex(PolygonId(nav_point.row)));
    case Footing::floor: {
        const std::span<const NodeId> doors = ground_->graph.doors_of_floor(nav_point.area);
        return doors.empty() ? no_zone : zones.zone_of(*ground_, Vertex(doors.front()));
    }
    default: return no_zone;
    }
}

std::uint64_t Surface::component_of(const NavPoint& nav_point) const {
    constexpr std::uint64_t uncharted = bit(32);
    if (const std::uint32_t zone = zone_of(nav_point); zone != no_zone) {
        const std::uint32_t component = ground_->zones.component_of(zone);
        return ground_->zones.is_open(component) ? uncharted : component;
    }
    if (nav_point.footing == Footing::uncharted) {
        return uncharted;
    }
    return nav_point.footing == Footing::floor ? bit(33) + nav_point.area.index : bit(34) + mix_key(0, nav_point.point);
}

bool Surface::is_past_lane_end(const NavPoint& nav_point) const {
    return nav_point.has_lane() &&
           (nav_point.along == 0 || nav_point.along == ground_->graph.edge_of(nav_point).length);
}

std::optional<Vector> Surface::direction_from_lane(const NavPoint& nav_point) const {
    if (!nav_point.has_lane()) {
        return std::nullopt;
    }
    const LaneGraph& graph = ground_->graph;
    const Edge& edge = graph.edge_of(nav_point);
    const Vector across = right_of(unit(graph.nodes()[edge.b].point - graph.nodes()[edge.a].point));
    return across * (dot(across, nav_point.point - graph.lane_point(nav_point)) < 0 ? -1.0F : 1.0F);
}

bool Surface::is_streamed_in(Point point, AreaId area) const {
    if (!ground_->sources[area].tiles) {
        return true;
    }
    const NavPoint nav_point = snap(point, area);
    if (nav_point.footing != Footing::polygon) {
        return nav_point.footing != Footing::uncharted;
    }
    const Polygon& polygon = ground_->mesh[PolygonId(nav_point.row)];
    return polygon.is_filler || ground_->map->tiles[polygon.tile - 1].loaded;
}

std::optional<std::size_t> Surface::nearest_door(Point point, AreaId area, float metres) const {
    const LaneGraph& graph = ground_->graph;
    std::optional<std::size_t> door;
    std::pair best(double{metres}, 0U);
    graph.tree().each_within(
        ground_->doorways.empty() ? no_bounds : widened(bounds_at(point), metres), [&](std::uint32_t row) {
            const Edge& edge = graph.edges()[EdgeId(row)];
            for (const NodeId end : {edge.a, edge.b}) {
                const Node& side = graph.nodes()[end];
                if (const std::pair own(distance(side.point, point), edge.key);
                    edge.kind == Edge::Kind::doorway && (!area || side.area == area) && own < best) {
                    best = own;
                    door = edge.owner;
                }
            }
        });
    return door;
}

void Surface::each_line(const Bounds& box, const std::function<void(AreaId, Point, Point)>& visit) const {
    const LaneGraph& graph = ground_->graph;
    graph.tree().each_within(box, [&](std::uint32_t row) {
        const Edge& edge = graph.edges()[EdgeId(row)];
        visit(edge.area, graph.nodes()[edge.a].point, graph.nodes()[edge.b].point);
    });
    ground_->mesh.each_within(box, [&](PolygonId id) {
        const Polygon& polygon = ground_->mesh[id];
        for (const Wall& wall : polygon.walkable ? polygon.walls : std::span<const Wall>{}) {
            visit(polygon.area, wall.from, wall.to);
        }
    });
}

} // namespace populace::nav

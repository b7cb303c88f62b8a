// Takes an edit through the ground in order: the lanes, tiles and cells themselves, the doors that were or may now be
// hitched to them, the gates between the three, and last the zones.

#include "nav/ground_builder.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "nav/surface.hpp"

#include <numeric>

namespace populace::nav {
namespace {

/// Metres within which a door stands in the portals between its two areas.
constexpr float doorway_reach = 2;

std::vector<std::size_t> rows_up_to(std::size_t count) {
    std::vector<std::size_t> rows(count);
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    return rows;
}

void add_edges(const LaneGraph& graph, const GraphChanges& changes, Patches& patches) {
    for (const std::vector<EdgeId>* list : {&changes.added, &changes.removed}) {
        for (const EdgeId id : *list) {
            patches.add(graph.box_of(graph.edges()[id]).bounds);
        }
    }
}

} // namespace

GroundBuilder::GroundBuilder(const Map& map, Report& report)
    : map_(&map), planner_(map), lanes_(map.lanes.size()), lane_counts_(map.areas.size()) {
    ground_.map = &map;
    ground_.carriageways = Carriageways(map.roads);
    for (std::size_t row = 0; row < map.lights.size(); ++row) {
        ground_.lights.emplace_back(map.lights[row].position.x, row);
    }
    std::ranges::sort(ground_.lights);
    GraphChanges laid;
    for (std::size_t row = 0; row < map.lanes.size(); ++row) {
        lay_lane(row, laid);
    }
    ground_.graph.index_edges();
    reserve_for_edits(lanes_);
    Pending pending;
    for (const NodeId node : ground_.graph.nodes().ids()) {
        pending.gates.push_back(node);
    }
    if (map.grid.columns > 0) {
        ground_.layers.emplace_back(map.grid, 1);
        ground_.zones.find_regions(ground_, everywhere, pending.seeds);
    }
    GroundChanges changes;
    carry_out({{}, rows_up_to(map.doors.size()), rows_up_to(map.tiles.size())}, changes, pending);
    changes_.patches.boxes.reserve(Patches::most);
    seeds_.reserve(1024);
    release(changes.graph.removed);
    find_dead_ends(SIZE_MAX);
    if (!changes.fault.empty()) {
        report.error(changes.where, changes.fault);
    }
    for (const Light& light : map.lights) {
        bool stops = false;
        ground_.graph.tree().each_within(widened(bounds_at(light.position), 0.5F), [&](std::uint32_t row) {
            const Edge& edge = ground_.graph.edges()[EdgeId(row)];
            for (const NodeId end : {edge.a, edge.b}) {
                stops = stops ||
                        (edge.area == light.area && distance(ground_.graph.nodes()[end].point, light.position) < 0.5);
            }
        });
        if (!stops) {
            report.warn(light.where, cat("the light ", in_quotes(light.name),
                                         " stops nobody; put it on one of the points of a lane"));
        }
    }
}

void GroundBuilder::replace_tiles(std::span<const std::size_t> rows, GroundChanges& changes, Pending& pending) {
    clearance_by_tile_.resize(map_->tiles.size());
    for (const std::size_t row : rows) {
        const GroundTile& tile = map_->tiles[row];
        ground_.mesh.replace(static_cast<std::uint32_t>(row + 1), planner_.plan(tile.shape), pending.mesh);
        if (const std::optional<float> before = std::exchange(clearance_by_tile_[row], std::nullopt)) {
            clearances_.erase(clearances_.find(*before));
        }
        if (!tile.shape.polygons.empty()) {
            clearance_by_tile_[row] = *clearances_.insert(tile.shape.clearance);
        }
        if (std::exchange(pending.mesh.is_overcrowded, false)) {
            changes.fault =
                cat("in the tile ", in_quotes(tile.name), ", a polygon meets over ", limits::polygon_portals,
                    " others, or lies among thousands; remove those that are there twice, or split it");
            changes.where = tile.where;
        }
    }
    std::vector<AreaId> filled = planner_.areas();
    std::erase_if(filled, [this](AreaId area) {
        // Among lanes a tile is only an island, and the solids round it still need their floor.
        const bool has_lanes = lane_counts_[area][0] + lane_counts_[area][1] > 0;
        return (ground_.mesh.count_in(area)[0] > 0 && !has_lanes) || (area == outdoors && !ground_.layers.empty());
    });
    if (filled != filled_ && !map_->solids.empty()) {
        ground_.mesh.replace(Mesh::solids_tile, planner_.plan_solids(filled), pending.mesh);
    }
    ground_.least_clearance = clearances_.empty() ? beyond_all : *clearances_.begin();
    if (!filled.empty()) {
        ground_.least_clearance = 0;
    }
    filled_ = std::move(filled);
    for (const Bounds& box : pending.mesh.boxes) {
        changes.patches.add(box);
    }
}

void GroundBuilder::review_sources(GroundChanges& changes) {
    ground_.sources.resize(map_->areas.size());
    ground_.has_surface = false;
    for (const AreaId area : map_->areas.ids()) {
        const auto [tiles, fillers] = ground_.mesh.count_in(area);
        Ground::Sources now{lane_counts_[area][0] + lane_counts_[area][1] > 0,
                            lane_counts_[area][1] > 0,
                            lane_counts_[area][0] > 0,
                            area == outdoors && !ground_.layers.empty(),
                            tiles > 0,
                            fillers > 0};
        now.uncharted = now.tiles && !now.lanes && !now.cells && ground_.mesh.is_streamed();
        ground_.has_surface = ground_.has_surface || now.cells || now.has_polygons();
        // Tiles that come or go among lanes or cells change only the ground where they lie.
        Ground::Sources before = std::exchange(ground_.sources[area], now);
        before.passages = now.passages;
        if (now.lanes || now.cells) {
            before.tiles = now.tiles;
        }
        if (before != now) {
            changes.areas.push_back(area);
        }
    }
}

void GroundBuilder::rehang_doors(GroundChanges& changes, Pending& pending) {
    for (std::size_t door = 0; door < doors_.size(); ++door) {
        const auto is_affected = [&](const Hitch& each) {
            return std::ranges::binary_search(changes.areas,
                                              map_->doors[door].areas[&each == doors_[door].hitches.data() ? 0 : 1]) ||
                   changes.patches.is_within(each.nav_point.point,
                                             Surface::reach_of(each.nav_point.point, each.nav_point));
        };
        if (std::ranges::any_of(doors_[door].hitches, is_affected)) {
            unhitch(door, pending);
        }
    }
    for (const std::size_t door : pending.doors) {
        hitch(door, pending);
    }
    for (const std::size_t row : pending.lanes) {
        lay_lane(row, changes.graph);
    }
    for (const std::size_t door : pending.doors) {
        lay_door(door, changes.graph);
        for (const Hitch& each : doors_[door].hitches) {
            pending.gates.push_back(ground_.graph.find_node(each.site));
        }
    }
    for (const AreaId area : pending.floors) {
        lay_floor(area, changes);
    }
}

NavPoint GroundBuilder::gate_of(NodeId node) const {
    const Node& own = ground_.graph.nodes()[node];
    for (const Link& link : ground_.graph.links(node)) {
        if (const Edge& edge = ground_.graph.edges()[link.edge]; edge.kind == Edge::Kind::doorway) {
            return doors_[edge.owner].hitches[edge.a == node ? 0 : 1].nav_point;
        }
    }
    return own.links > 0 ? Surface(ground_).snap_if_on_surface(own.point, own.area) : NavPoint{};
}

void GroundBuilder::set_gate(NodeId node, std::vector<Vertex>& seeds) {
    const NavPoint gate = gate_of(node);
    Node& own = ground_.graph.node(node);
    seeds.emplace_back(node);
    own.is_uncharted = gate.footing == Footing::uncharted;
    const auto filed = std::ranges::equal_range(ground_.gates, node);
    if (const bool is_gate = gate.is_on_surface() || own.is_uncharted; is_gate && filed.empty()) {
        ground_.gates.insert(filed.begin(), node);
    } else if (!is_gate) {
        ground_.gates.erase(filed.begin(), filed.end());
    }
    if (own.polygon) {
        std::erase(ground_.mesh[own.polygon].gates, node);
        seeds.emplace_back(own.polygon);
    }
    own.polygon = gate.footing == Footing::polygon ? PolygonId(gate.row) : PolygonId{};
    if (own.polygon) {
        ground_.mesh[own.polygon].gates.push_back(node);
        seeds.emplace_back(own.polygon);
    }
    if (ground_.layers.empty()) {
        return;
    }
    if (const CellLayer& narrowest = ground_.layers.front();
        const std::optional<Cell> before = narrowest.cell_of_gate(node)) {
        if (narrowest.is_open(*before)) {
            seeds.push_back(ground_.zones.region_of(*before));
        }
    }
    for (CellLayer& layer : ground_.layers) {
        layer.set_gate(node, gate.footing == Footing::cell ? Surface(ground_).cell_in(layer, gate) : std::nullopt);
    }
}

void GroundBuilder::guard_portals(PolygonId id) {
    Polygon& polygon = ground_.mesh[id];
    for (Portal& portal : polygon.portals) {
        const std::array areas{polygon.area, ground_.mesh[portal.to].area};
        portal.door = no_door;
        std::pair best(double{doorway_reach}, 0U);
        const Bounds near = widened(joined(bounds_at(portal.left), bounds_at(portal.right)), doorway_reach);
        // Both portals of a pair have to come to the same door, so the ends are taken in a fixed order.
        const auto [a, b] =
            areas[0] < areas[1] ? std::pair(portal.left, portal.right) : std::pair(portal.right, portal.left);
        ground_.graph.tree().each_within(areas[0] != areas[1] ? near : no_bounds, [&](std::uint32_t row) {
            const Edge& edge = ground_.graph.edges()[EdgeId(row)];
            if (edge.kind != Edge::Kind::doorway || map_->doors[edge.owner].is_link ||
                !std::ranges::is_permutation(map_->doors[edge.owner].areas, areas)) {
                return;
            }
            const Point middle = blend(map_->doors[edge.owner].sides[0], map_->doors[edge.owner].sides[1], 0.5);
            if (const std::pair own(distance(middle, blend(a, b, nearest_share(middle, a, b))), edge.key); own < best) {
                best = own;
                portal.door = edge.owner;
            }
        });
    }
}

const GroundChanges& GroundBuilder::apply(const GroundEdit& edit) {
    changes_ = {{}, std::move(changes_.patches), {}, {}};
    changes_.patches.boxes.clear();
    Pending pending;
    seeds_.clear();
    pending.seeds.swap(seeds_);
    carry_out(edit, changes_, pending);
    pending.seeds.swap(seeds_);
    return changes_;
}

void GroundBuilder::carry_out(const GroundEdit& edit, GroundChanges& changes, Pending& pending) {
    const LaneGraph& graph = ground_.graph;
    lanes_.resize(map_->lanes.size());
    doors_.resize(map_->doors.size());
    ground_.doorways.resize(map_->doors.size());
    floors_.resize(map_->areas.size());
    lane_counts_.resize(map_->areas.size());
    for (const std::size_t door : edit.doors) {
        unhitch(door, pending);
    }
    for (const std::size_t row : edit.lanes) {
        while (!lanes_[row].sides.empty()) {
            unhitch(lanes_[row].sides.back() / 2, pending);
        }
        lay_lane(row, changes.graph);
    }
    add_edges(graph, changes.graph, changes.patches);
    replace_tiles(edit.tiles, changes, pending);
    for (const NodeId node : pending.mesh.unhooked) {
        ground_.graph.node(pending.gates.emplace_back(node)).polygon = {};
    }
    for (const Bounds& box : edit.cells.boxes) {
        std::ranges::for_each(ground_.layers, [&box](CellLayer& layer) { layer.refresh(box); });
        ground_.zones.find_regions(ground_, box, pending.seeds);
        changes.patches.add(widened(box, Surface::reach_of_cells(ground_)));
    }
    review_sources(changes);
    rehang_doors(changes, pending);
    add_edges(graph, changes.graph, changes.patches);
    join_up(changes, pending);
}

void GroundBuilder::join_up(const GroundChanges& changes, Pending& pending) {
    const LaneGraph& graph = ground_.graph;
    std::vector<PolygonId>& touched = pending.mesh.touched;
    const auto add_ends = [&](EdgeId id) {
        pending.gates.insert(pending.gates.end(), {graph.edges()[id].a, graph.edges()[id].b});
    };
    for (const std::vector<EdgeId>* list : {&changes.graph.added, &changes.graph.removed}) {
        std::ranges::for_each(*list, add_ends);
    }
    for (const Bounds& box : changes.patches.boxes) {
        graph.tree().each_within(ground_.has_surface ? widened(box, 2) : no_bounds,
                                 [&](std::uint32_t row) { add_ends(EdgeId(row)); });
        ground_.mesh.each_within(pending.doors.empty() ? no_bounds : widened(box, doorway_reach),
                                 [&touched](PolygonId id) { touched.push_back(id); });
    }
    std::ranges::sort(pending.gates);
    pending.gates.erase(std::unique(pending.gates.begin(), pending.gates.end()), pending.gates.end());
    for (const NodeId node : pending.gates) {
        set_gate(node, pending.seeds);
    }
    // No route leads over the floor between lanes, so its zones never change.
    std::erase_if(touched, [this](PolygonId id) {
        const Polygon& polygon = ground_.mesh[id];
        return polygon.is_filler && polygon.zone != no_zone && ground_.sources[polygon.area].lanes;
    });
    for (const PolygonId id : touched) {
        guard_portals(id);
        pending.seeds.emplace_back(id);
    }
    if (std::ranges::count(pending.seeds, Vertex::Kind::polygon, &Vertex::kind) > 0 || !pending.mesh.boxes.empty()) {
        ground_.dead_ends.forget();
    }
    ground_.zones.update(ground_, pending.seeds);
    ground_.zones.join(ground_);
}

void GroundBuilder::add_layer_for(float radius) {
    if (ground_.layers.empty()) {
        return;
    }
    const std::int32_t width = CellLayer::width_for(map_->grid, radius);
    if (std::ranges::count(ground_.layers, width, &CellLayer::width) > 0) {
        return;
    }
    CellLayer& layer = ground_.layers.emplace_back(map_->grid, width);
    ground_.layers.front().each_gate_in(layer.cells_under(everywhere), [&](Cell /*cell*/, NodeId node) {
        layer.set_gate(node, Surface(ground_).cell_in(layer, gate_of(node)));
    });
}

} // namespace populace::nav

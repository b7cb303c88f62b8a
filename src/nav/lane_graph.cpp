// Builds the graph that routes are found on, at load and whenever the game edits lanes, doors or cells. Lanes become
// chains of edges, free cells of the grid become nodes joined in eight directions, and each door becomes an edge
// between two areas. An area with neither lanes nor grid is an open floor, whose doors are all joined to each other.
// The file also attaches points to the graph, each by a straight spur to an edge. Lengths are in centimetres.

#include "nav/lane_graph.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <tuple>

namespace populace::nav {
namespace {

/// Returns the length times the factor, rounded, and at least 1.
Length stretched(Length length, double factor) {
    return std::max<Length>(static_cast<Length>(std::floor((length * factor) + 0.5)), 1);
}

} // namespace

LaneGraph::LaneGraph(const Map& map, Report& report) : floors_(map.areas.size()) {
    add_lanes(map.lanes);
    walled_ = !map.grid.blocked.empty() && std::ranges::count(edges_, outdoors, &Edge::area) == 0;
    add_grid(map.grid);
    Table<AreaId, std::uint8_t> has_frontage(floors_.size());
    for (const Edge& edge : edges_) {
        floors_[edge.area].open = false;
        has_frontage[edge.area] |= edge.frontage ? 1 : 0;
    }
    // In an area where no edge has frontage, every edge gets it, so that points there can still be attached.
    for (Edge& edge : edges_) {
        edge.frontage = edge.frontage || has_frontage[edge.area] == 0;
    }
    const std::vector<NodeId> sides = add_door_sides(map, report);
    finder_ = EdgeFinder(nodes_, edges_);
    built_over_.resize(map.has_footprints() ? nodes_.size() : 0);
    first_door_ = edges_.size();
    for (std::size_t door = 0; door < map.doors.size(); ++door) {
        if (!map.doors[door].gone) {
            doors_.push_back(door);
        }
    }
    for (std::size_t i = 0; i + 1 < sides.size(); i += 2) {
        add_edge(sides[i], sides[i + 1]);
        if (nodes_[sides[i]].point == nodes_[sides[i + 1]].point) {
            edges_.back().length = 0; // nobody can stand on it, so nothing divides by this
        }
    }
    for (const Floor& floor : floors_) {
        for (std::size_t i = 0; i < floor.doors.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                add_edge(floor.doors[j], floor.doors[i], true);
            }
        }
    }
    add_lights(map, report);
    index_links();
    find_components();
    if (is_plain_grid()) {
        measure_steps(map.grid);
    }
}

void LaneGraph::add_edge(NodeId a, NodeId b, bool floor) {
    edges_.add({a, b, std::max<Length>(length_between(nodes_[a].point, nodes_[b].point), 1), nodes_[a].area, floor});
}

void LaneGraph::add_lanes(std::span<const Lane> lanes) {
    // Lanes join where they share a point, to the centimetre.
    std::map<std::tuple<std::int32_t, std::int32_t, std::int32_t, AreaId>, NodeId> known;
    const auto centimetres = [](float value) { return static_cast<std::int32_t>(std::floor((value * 100.0) + 0.5)); };
    for (const Lane& lane : lanes) {
        const std::size_t first = edges_.size();
        double straight = 0;
        NodeId previous;
        for (const Point point : lane.points) {
            NodeId& node = known[{centimetres(point.x), centimetres(point.y), centimetres(point.z), lane.area}];
            if (!node) {
                node = nodes_.add({point, lane.area});
            }
            if (previous && previous != node) {
                add_edge(previous, node);
                edges_.back().frontage = lane.frontage;
                edges_.back().quarters = static_cast<std::uint8_t>(std::min(lane.width * 4, 255.0F));
                straight += metres(edges_.back().length);
            }
            previous = node;
        }
        // If the lane's own `length` exceeds the line through its points, all its edges are stretched to match.
        for (Edge& edge : std::span(edges_).subspan(lane.length > straight ? first : edges_.size())) {
            edge.length = stretched(edge.length, lane.length / straight);
        }
    }
}

void LaneGraph::add_grid(const Grid& grid) {
    std::vector<NodeId> cells(grid.blocked.size());
    const auto join = [this](NodeId a, NodeId b) {
        if (a && b) {
            add_edge(a, b);
        }
    };
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t x = i % grid.columns;
        const std::size_t y = i / grid.columns;
        if (!grid.blocked[i]) {
            const Point centre =
                grid.origin + Vector{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * grid.cell;
            cells[i] = nodes_.add({centre, outdoors});
        }
        const NodeId left = x > 0 ? cells[i - 1] : NodeId{};
        const NodeId above = y > 0 ? cells[i - grid.columns] : NodeId{};
        join(left, cells[i]);
        join(above, cells[i]);
        // Diagonals are added only where all four cells are free, so that none cuts the corner of a wall.
        if (left && above && cells[i] && cells[i - grid.columns - 1]) {
            join(cells[i - grid.columns - 1], cells[i]);
            join(left, above);
        }
    }
}

/// Adds a node for each side of each door, and returns those nodes in pairs. In an area with lanes, the nearest edge is
/// cut in two and a short edge joins the side to the cut.
std::vector<NodeId> LaneGraph::add_door_sides(const Map& map, Report& report) {
    std::vector<NodeId> sides;
    if (map.doors.empty()) {
        return sides;
    }
    const EdgeFinder finder(nodes_, edges_);
    std::vector<std::tuple<EdgeId, double, NodeId, Point>> cuts;
    for (const Door& door : map.doors) {
        for (std::size_t side = 0; side < (door.gone ? 0U : 2U); ++side) {
            sides.push_back(nodes_.add({door.sides[side], door.areas[side]}));
            Floor& floor = floors_[door.areas[side]];
            if (!floor.open) {
                const auto [edge, share] = finder.nearest(nodes_, edges_, door.sides[side], door.areas[side]);
                cuts.emplace_back(edge, share, sides.back(),
                                  blend(nodes_[edges_[edge].a].point, nodes_[edges_[edge].b].point, share));
            } else if (floor.doors.size() < limits::doors_per_open_area) {
                floor.doors.push_back(sides.back());
            } else {
                report.error(door.where, cat("an area without lanes has at most ", limits::doors_per_open_area,
                                             " doors; give ", in_quotes(map.areas[door.areas[side]].name), " lanes"));
            }
        }
    }
    // Cutting from an edge's far end backwards leaves its first part under the same id.
    std::stable_sort(cuts.begin(), cuts.end(), [](const auto& a, const auto& b) { return get<1>(a) > get<1>(b); });
    for (const auto& [id, share, side, point] : cuts) {
        const NodeId junction = nodes_.add({point, edges_[id].area});
        // Both parts are stretched by the same factor as the edge that is cut.
        const Length straight = length_between(nodes_[edges_[id].a].point, nodes_[edges_[id].b].point);
        const double factor = edges_[id].length / std::max<double>(straight, 1);
        add_edge(junction, edges_[id].b);
        edges_.back().length = stretched(edges_.back().length, factor);
        edges_.back().quarters = edges_[id].quarters;
        add_edge(junction, side);
        edges_[id].b = junction;
        edges_[id].length = stretched(length_between(nodes_[edges_[id].a].point, point), factor);
    }
    return sides;
}

/// Puts each traffic light on the node where it stands. The expected wait counts as length, half on the edge in and
/// half on the edge out, so that routes, choices and unseen trips all allow for it.
void LaneGraph::add_lights(const Map& map, Report& report) {
    for (std::size_t row = 0; row < map.lights.size(); ++row) {
        const Light& light = map.lights[row];
        NodeId node;
        if (const EdgeId edge = floors_[light.area].open ? EdgeId{} : attach(light.position, light.area).edge) {
            for (const NodeId end : {edges_[edge].a, edges_[edge].b}) {
                node = distance(nodes_[end].point, light.position) < 0.5 ? end : node;
            }
        }
        if (node && !is_walled(light.area)) {
            lights_.emplace_back(node, row);
        } else {
            report.warn(light.where, cat("the light ", in_quotes(light.name),
                                         " stops nobody; put it on one of the points of a lane"));
        }
    }
    std::ranges::sort(lights_);
    for (Edge& edge : lights_.empty() ? std::span<Edge>{} : edges_) {
        for (const NodeId end : {edge.a, edge.b}) {
            const auto found = std::ranges::equal_range(lights_, end, {}, &std::pair<NodeId, std::size_t>::first);
            edge.length += found.empty() ? 0 : map.lights[found.front().second].signal.expected_wait() / 2;
        }
    }
}

std::optional<std::size_t> LaneGraph::light_at(const NavPoint& nav_point) const {
    if (!nav_point.edge || nav_point.spur != 0 ||
        (nav_point.along != 0 && nav_point.along != edges_[nav_point.edge].length)) {
        return std::nullopt;
    }
    const NodeId node = nav_point.along == 0 ? edges_[nav_point.edge].a : edges_[nav_point.edge].b;
    const auto found = std::ranges::equal_range(lights_, node, {}, &std::pair<NodeId, std::size_t>::first);
    return found.empty() ? std::nullopt : std::optional(found.front().second);
}

/// Lists each node's neighbours, and works out `least_per_metre_`.
void LaneGraph::index_links() {
    first_link_.assign(nodes_.size() + 1, 0);
    for (const Edge& edge : edges_) {
        ++first_link_[edge.a.index + 1];
        ++first_link_[edge.b.index + 1];
        const double straight = distance(nodes_[edge.a].point, nodes_[edge.b].point);
        if (straight > 0) {
            least_per_metre_ = std::min(least_per_metre_, edge.length / straight);
        }
    }
    for (std::size_t i = 1; i < first_link_.size(); ++i) {
        first_link_[i] += first_link_[i - 1];
    }
    links_.resize(edges_.size() * 2);
    Array<std::uint32_t> next = first_link_;
    for (const EdgeId id : edges_.ids()) {
        const Edge& edge = edges_[id];
        links_[next[edge.a.index]++] = {edge.b, edge.length, id};
        links_[next[edge.b.index]++] = {edge.a, edge.length, id};
    }
}

void LaneGraph::find_components() {
    components_.assign(nodes_.size(), UINT32_MAX);
    std::vector<NodeId> pending;
    for (const NodeId seed : nodes_.ids()) {
        pending.push_back(seed);
        while (!pending.empty()) {
            const NodeId node = pending.back();
            pending.pop_back();
            if (components_[node] == UINT32_MAX) {
                components_[node] = seed.index;
                for (const Link& link : links(node)) {
                    pending.push_back(link.node);
                }
            }
        }
    }
}

/// Sets `steps_` if `open_length` gives the exact length of every outdoor edge, and otherwise clears it.
void LaneGraph::measure_steps(const Grid& grid) {
    steps_ = {1 / grid.cell, length_between({}, {grid.cell, 0}), length_between({}, {grid.cell, grid.cell})};
    // Steps can be uneven through rounding far from the origin, or where a light cuts a step.
    const auto fits = [this](const Edge& edge) {
        return edge.area != outdoors ||
               (edge.length > 0 && edge.length == open_length(nodes_[edge.a].point, nodes_[edge.b].point));
    };
    const bool fine = std::max(std::abs(grid.origin.x), std::abs(grid.origin.y)) < 1e5F * grid.cell;
    if (!fine || steps_.diagonal > 2 * steps_.straight || !std::ranges::all_of(edges_, fits)) {
        steps_ = {};
    }
}

void LaneGraph::close_off(const Bounds& box, bool closed) {
    const auto covers = [&box](Point point) {
        constexpr float slack = 0.01F;
        return point.x > box.x0 - slack && point.x < box.x1 + slack && point.y > box.y0 - slack &&
               point.y < box.y1 + slack;
    };
    gathered_.clear();
    finder_.gather(box, gathered_);
    for (const std::uint32_t row : gathered_) {
        Edge& edge = edges_[EdgeId(row)];
        if (edge.area == outdoors && covers(blend(nodes_[edge.a].point, nodes_[edge.b].point, 0.5))) {
            edge.closed = closed;
            for (const NodeId end : {edge.a, edge.b}) {
                const bool built = covers(nodes_[end].point) ? closed : is_built_over(end);
                built_over_[end] = built ? CellUse::built : CellUse::by_a_wall;
            }
        }
    }
}

NavPoint LaneGraph::attach(Point point, AreaId area) const {
    NavPoint nav_point{point, {}, 0, 0, area};
    if (!floors_[area].open) {
        const auto [edge, share] = finder_.nearest(nodes_, edges_, point, area);
        nav_point.edge = edge;
        nav_point.along = static_cast<Length>(std::floor((share * edges_[edge].length) + 0.5));
        nav_point.spur = length_between(point, lane_point(nav_point));
    }
    return nav_point;
}

Point LaneGraph::lane_point(const NavPoint& nav_point) const {
    const Edge& edge = edges_[nav_point.edge];
    return blend(nodes_[edge.a].point, nodes_[edge.b].point, static_cast<double>(nav_point.along) / edge.length);
}

Length LaneGraph::direct(const NavPoint& a, const NavPoint& b) {
    if (a.edge != b.edge || (!a.edge && a.area != b.area)) {
        return unreachable;
    }
    if (!a.edge || side_by_side(a, b)) {
        return length_between(a.point, b.point);
    }
    return a.spur + (std::max(a.along, b.along) - std::min(a.along, b.along)) + b.spur;
}

std::uint32_t LaneGraph::component(const NavPoint& nav_point) const {
    if (nav_point.edge) {
        return components_[edges_[nav_point.edge].a];
    }
    // An open floor without doors is a component of its own, numbered after all the nodes.
    const std::vector<NodeId>& doors = floors_[nav_point.area].doors;
    return doors.empty() ? static_cast<std::uint32_t>(nodes_.size()) + nav_point.area.index
                         : components_[doors.front()];
}

} // namespace populace::nav

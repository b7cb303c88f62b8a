// The main loop of a `Search`, and its steps over the lane graph. A walk over the graph starts from each exit of its
// start, and ends at the best exit of its goal.

#include "nav/search.hpp"

#include "nav/hub_labels.hpp"

#include <numbers>

namespace populace::nav {

namespace {

bool is_on_a_polygon(const NavPoint& nav_point) { return nav_point.footing == Footing::polygon && nav_point.spur == 0; }

} // namespace

Search::Search(const Ground& ground, const SearchRules& rules, Query& query)
    : ground_(ground), graph_(ground.graph), rules_(rules), query_(query), open_(query.open) {
    if (ground.layers.empty() || rules.lanes_only) {
        return;
    }
    layer_ = &ground.layer_for(rules.radius);
    straight_ = cost_of_metres(ground.map->grid.cell);
    diagonal_ = cost_of_metres(ground.map->grid.cell * std::numbers::sqrt2);
    if (!rules.blockage.empty()) {
        blocked_layer_.emplace(*layer_);
    }
    for (const Disc& disc : rules.blockage) {
        blocked_layer_->close_circle(disc.middle, std::max(disc.radius, 0.6F * ground.map->grid.cell));
    }
}

/// Calls `visit(node, cost)` for each exit of a point on a lane or an open floor.
void Search::each_end(const NavPoint& end, const auto& visit) const {
    graph_.each_exit(end, [&](NodeId node, Length way) {
        visit(node, cost_of(std::min(way, unreachable)) + fraction_of(graph_.nodes()[node].key));
    });
}

void Search::finish_at(std::uint32_t row, Cost cost) {
    if (cost < best_) {
        best_ = cost;
        last_ = row;
    }
}

Cost Search::estimate_from(Point point) const {
    // Rounding to centimetres can make the last legs a little shorter than the straight line.
    return cost_of_metres(std::max((distance(point, to_.point) * least_length_per_metre / 100) - 0.16, 0.0));
}

void Search::offer_node(NodeId node, std::uint32_t parent, std::uint32_t through, Cost cost) {
    Visit& visit = open_.visit_of(Vertex(node));
    if (cost >= visit.cost) {
        return;
    }
    Cost estimate = visit.priority - visit.cost;
    if (visit.cost == infinite_cost || visit.priority == infinite_cost) {
        estimate = estimate_from(graph_.nodes()[node].point);
        if (rules_.guide != nullptr) {
            estimate = std::max(estimate, cost_of(rules_.guide->least_to_marks(node, query_)));
        }
    }
    open_.open(visit, parent, through, cost, plus(cost, estimate));
}

bool Search::may_take(NodeId from, const Edge& edge) const {
    if (blocks(rules_.blockage, graph_.nodes()[edge.a].point, graph_.nodes()[edge.b].point)) {
        return false;
    }
    return edge.kind != Edge::Kind::doorway ||
           ((!edge.one_way || edge.a == from) &&
            (rules_.walker == nullptr || !rules_.walker->is_barred_by(edge.owner, edge.a == from)));
}

void Search::expand_node(std::uint32_t row) {
    const NodeId node(open_[row].vertex.row());
    const Cost cost = open_[row].cost;
    const Node& own = graph_.nodes()[node];
    const auto is_blocked_to = [&](Point point) { return blocks(rules_.blockage, own.point, point); };
    if (to_.has_lane() ? graph_.edge_of(to_).a == node || graph_.edge_of(to_).b == node
                       : to_.footing == Footing::floor && own.area == to_.area) {
        each_end(to_, [&](NodeId exit, Cost rest) {
            finish_at(row, exit == node && !is_blocked_to(target_) ? plus(cost, rest) : infinite_cost);
        });
    } else if (const Cost whole = plus(cost, cost_of_metres(distance(own.point, target_)));
               seeks_frontier_ && own.is_uncharted && whole < best_) {
        const EdgeId doorway = graph_.links(node).front().edge;
        frontier_ = graph_.attach(own.point, doorway, graph_.edges()[doorway].a == node ? 0 : 1);
        frontier_.area = own.area;
        finish_at(row, whole);
    }
    const bool may_be_barred = ground_.map->has_locks || !rules_.blockage.empty();
    for (const Link& link : graph_.links(node)) {
        prefetch(&graph_.nodes()[link.node]);
    }
    for (const Link& link : graph_.links(node)) {
        if (!may_be_barred || may_take(node, graph_.edges()[link.edge])) {
            offer_node(link.node, row, link.edge.index, plus(cost, link.cost()));
        }
    }
    if (own.polygon && !rules_.lanes_only) {
        const Point foot = ground_.mesh[own.polygon].nearest_point(own.point);
        step_onto(own.polygon, row, foot, plus(cost, cost_of_metres(distance(own.point, foot))));
    }
    if (const std::optional<Cell> cell = layer_ != nullptr ? layer().cell_of_gate(node) : std::nullopt;
        cell && layer().is_open(*cell)) {
        offer_cell(*cell, row, afresh, plus(cost, cost_of_metres(norm(layer().middle_of(*cell) - own.point))));
    }
}

void Search::explore() {
    open_.clear();
    best_ = infinite_cost;
    last_ = OpenList::none;
    goal_polygon_ = to_.footing == Footing::polygon ? PolygonId(to_.row) : PolygonId{};
    const Surface surface(ground_);
    const Point foot = is_on_a_polygon(from_) ? from_.point : surface.onto_ground(from_).point;
    each_end(from_, [&](NodeId node, Cost cost) {
        if (!blocks(rules_.blockage, foot, graph_.nodes()[node].point)) {
            offer_node(node, OpenList::none, afresh, cost);
        }
    });
    if (from_.footing == Footing::polygon) {
        step_onto(PolygonId(from_.row), OpenList::none, foot, 0);
    } else if (const std::optional<Cell> cell =
                   from_.footing == Footing::cell ? surface.cell_in(*layer_, from_) : std::nullopt) {
        offer_cell(*cell, OpenList::none, afresh, 0);
    }
    for (std::uint32_t row = open_.next(best_); row != OpenList::none; row = open_.next(best_)) {
        ++query_.work.nodes;
        switch (open_[row].vertex.kind()) {
        case Vertex::Kind::node: expand_node(row); break;
        case Vertex::Kind::polygon: expand_polygon(row); break;
        case Vertex::Kind::cells: expand_cell(row); break;
        }
    }
}

bool Search::run(const NavPoint& from, const NavPoint& to) {
    const Surface surface(ground_);
    from_ = from;
    to_ = to.is_on_surface() && !is_on_a_polygon(to) ? surface.onto_ground(to) : to;
    arrival_ = to;
    target_ = surface.onto_ground(to).point;
    seeks_frontier_ = false;
    goal_cell_ = to.footing == Footing::cell ? surface.cell_in(*layer_, to) : std::nullopt;
    if (to.footing == Footing::cell && !goal_cell_) {
        return false;
    }
    explore();
    return last_ != OpenList::none;
}

std::optional<NavPoint> Search::find_frontier(const NavPoint& from, Point toward) {
    if (from.footing == Footing::uncharted) {
        return from;
    }
    from_ = from;
    to_ = {toward, 0, 0, 0, 0, from.area, Footing::uncharted};
    target_ = toward;
    seeks_frontier_ = true;
    goal_cell_.reset();
    explore();
    return last_ != OpenList::none ? std::optional(frontier_) : std::nullopt;
}

void Search::trace(RouteBuilder& route) const {
    Array<std::uint32_t>& chain = query_.chain;
    chain.clear();
    for (std::uint32_t row = last_; row != OpenList::none; row = open_[row].parent) {
        chain.push_back(row);
    }
    std::ranges::reverse(chain);
    const auto node_at = [this](std::uint32_t row) { return NodeId(open_[row].vertex.row()); };
    for (auto first = chain.begin(); first != chain.end();) {
        const Vertex::Kind kind = open_[*first].vertex.kind();
        const auto end =
            std::find_if(first, chain.end(), [&](std::uint32_t row) { return open_[row].vertex.kind() != kind; });
        const Point exit =
            end != chain.end() && kind != Vertex::Kind::node ? graph_.nodes()[node_at(*end)].point : target_;
        if (kind == Vertex::Kind::polygon) {
            trace_polygons({first, end}, exit, route);
        } else if (kind == Vertex::Kind::cells) {
            trace_cells({first, end}, exit, route);
        } else {
            NodeId node = node_at(*first);
            first == chain.begin() ? route.leave(from_, node)
                                   : route.add_spur(graph_.nodes()[node].point, graph_.nodes()[node].area);
            std::for_each(first + 1, end,
                          [&](std::uint32_t row) { node = route.add_edge(node, EdgeId(open_[row].through)); });
        }
        first = end;
    }
    if (arrival_.is_on_surface()) {
        route.add_spur(arrival_.point, arrival_.area);
    } else {
        route.arrive(node_at(last_), arrival_);
    }
}

} // namespace populace::nav

// The steps of a `Search` across the grid, by jump point search. Of the many equally short walks between two cells it
// follows only those that go diagonally first, so it need stop only just past a wall's corner, at a gate and at the
// goal. No walk cuts the corner of a wall. A jump that leads away from the goal is broken off, and left on the heap.

#include "nav/search.hpp"
#include "nav/walls.hpp"

namespace populace::nav {
namespace {

/// The most cells that one jump crosses in a straight line.
constexpr std::int32_t longest_jump = 256;
/// A diagonal jump is broken off once it has made the walk longer by this many cells.
constexpr Cost most_detour = 12;

Vertex vertex_of(Cell cell) { return {Vertex::Kind::cells, static_cast<std::uint32_t>((cell.y << 14U) + cell.x)}; }
Cell cell_of(Vertex vertex) {
    return {static_cast<std::int32_t>(vertex.row() & 0x3FFFU), static_cast<std::int32_t>(vertex.row() >> 14U)};
}
std::uint32_t code_of(Cell step) { return static_cast<std::uint32_t>((3 * (step.y + 1)) + step.x + 1); }
Cell step_of(std::uint32_t code) {
    return {static_cast<std::int32_t>(code % 3) - 1, static_cast<std::int32_t>(code / 3) - 1};
}
Cell moved(Cell cell, Cell step, std::int32_t times = 1) {
    return {cell.x + (step.x * times), cell.y + (step.y * times)};
}

} // namespace

Cost Search::estimate_from(Cell cell) const {
    if (!goal_cell_ || layer().has_gates()) {
        return cost_of_metres(std::max(
            (norm(layer().middle_of(cell) - target_) * least_length_per_metre / 100) - layer().grid().cell, 0.0));
    }
    const auto across = static_cast<Cost>(std::abs(cell.x - goal_cell_->x));
    const auto down = static_cast<Cost>(std::abs(cell.y - goal_cell_->y));
    // The straight step counts a trifle more than it costs, so that of equally short walks the furthest along goes on.
    return (std::max(across, down) * (straight_ + 1)) + (std::min(across, down) * (diagonal_ - straight_));
}

void Search::offer_cell(Cell cell, std::uint32_t parent, std::uint32_t through, Cost cost) {
    const Cost priority = plus(std::min(cost, infinite_cost), estimate_from(cell));
    if (priority >= best_) {
        return;
    }
    if (Visit& visit = open_.visit_of(vertex_of(cell)); cost < visit.cost) {
        open_.open(visit, parent, through, cost, priority);
    }
}

inline void Search::jump_straight(std::uint32_t parent, Cell from, Cost cost, Cell step) {
    std::int32_t steps = layer().scan(from, step.x, step.y, longest_jump);
    if (goal_cell_ && (step.x != 0 ? goal_cell_->y == from.y : goal_cell_->x == from.x)) {
        const std::int32_t ahead = ((goal_cell_->x - from.x) * step.x) + ((goal_cell_->y - from.y) * step.y);
        steps = ahead > 0 ? std::min(ahead, steps) : steps;
    }
    if (const Cell end = moved(from, step, steps); layer().is_open(end)) {
        offer_cell(end, parent, code_of(step), cost + (straight_ * static_cast<Cost>(steps)));
    }
}

void Search::jump_diagonally(std::uint32_t parent, Cell from, Cost cost, Cell step) {
    const CellLayer& cells = layer();
    const Cost limit = open_[parent].priority + (most_detour * straight_);
    for (Cell cell = moved(from, step);
         cells.is_open(cell) && cells.is_open({cell.x - step.x, cell.y}) && cells.is_open({cell.x, cell.y - step.y});
         cell = moved(cell, step)) {
        cost += diagonal_;
        if (cell == goal_cell_ || (cells.has_gates() && cells.is_gate(cell)) || cost + estimate_from(cell) > limit) {
            offer_cell(cell, parent, code_of(step), cost);
            return;
        }
        jump_straight(parent, cell, cost, {step.x, 0});
        jump_straight(parent, cell, cost, {0, step.y});
    }
}

void Search::expand_cell(std::uint32_t row) {
    const Cell cell = cell_of(open_[row].vertex);
    const Cost cost = open_[row].cost;
    const CellLayer& cells = layer();
    if (cell == goal_cell_) {
        finish_at(row, cost);
        return;
    }
    if (cells.has_gates() && cells.is_gate(cell)) {
        cells.each_gate_in({cell, cell}, [&](Cell /*cell*/, NodeId node) {
            const Node& gate = graph_.nodes()[node];
            offer_node(node, row, afresh,
                       plus(cost, cost_of_metres(norm(gate.point - cells.middle_of(cell))) + fraction_of(gate.key)));
        });
    }
    if (open_[row].through == afresh) {
        for (const Cell step : {Cell{1, 1}, Cell{1, -1}, Cell{-1, 1}, Cell{-1, -1}}) {
            jump_straight(row, cell, cost, step.x == step.y ? Cell{step.x, 0} : Cell{0, step.y});
            jump_diagonally(row, cell, cost, step);
        }
        return;
    }
    const Cell step = step_of(open_[row].through);
    if (step.x != 0 && step.y != 0) {
        jump_straight(row, cell, cost, {step.x, 0});
        jump_straight(row, cell, cost, {0, step.y});
        jump_diagonally(row, cell, cost, step);
        return;
    }
    jump_straight(row, cell, cost, step);
    for (const Cell side : {Cell{step.y, step.x}, Cell{-step.y, -step.x}}) {
        if (cells.is_open(moved(cell, side)) && !cells.is_open(moved(moved(cell, side), step, -1))) {
            jump_straight(row, cell, cost, side);
            jump_diagonally(row, cell, cost, Cell{step.x + side.x, step.y + side.y});
        }
    }
}

void Search::trace_cells(std::span<const std::uint32_t> rows, Point end, RouteBuilder& route) const {
    const CellLayer& narrowest = ground_.layers.front();
    const auto foot_of = [&](Point point) {
        return Surface(ground_).onto_ground(Surface(ground_).snap(point, outdoors)).point;
    };
    route.add_spur(rows.data() == query_.chain.data() ? Surface(ground_).onto_ground(from_).point
                                                      : foot_of(route.end()),
                   outdoors);
    Array<Point>& bends = query_.bends;
    bends.clear();
    Cell reached = cell_of(open_[rows.front()].vertex);
    for (const std::uint32_t row : rows) {
        const Cell cell = cell_of(open_[row].vertex);
        const Cell way{cell.x - reached.x, cell.y - reached.y};
        // A jump may have gone diagonally first, and then straight.
        if (const std::int32_t diagonals = std::min(std::abs(way.x), std::abs(way.y));
            diagonals > 0 && std::abs(way.x) != std::abs(way.y)) {
            bends.push_back(layer().middle_of(moved(reached, {way.x > 0 ? 1 : -1, way.y > 0 ? 1 : -1}, diagonals)));
        }
        bends.push_back(layer().middle_of(reached = cell));
    }
    bends.push_back(rows.back() == last_ ? end : foot_of(end));
    const float clearance = clearance_for(narrowest.grid(), rules_.radius);
    const auto is_clear = [&](Point from, Point to) {
        return narrowest.is_clear(from, to, clearance) && !blocks(rules_.blockage, from, to);
    };
    add_pulled(bends, is_clear, route);
}

} // namespace populace::nav

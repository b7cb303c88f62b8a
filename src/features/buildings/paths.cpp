// Finds ways across a floor: a breadth-first search from the goal, whose cells are then pulled taut.

#include "features/buildings/paths.hpp"

#include <utility>

namespace populace::buildings {
namespace {

/// Half the width of a body, in cells. It is a little under a cell's, so that a passage of one cell will do.
constexpr float half_a_body = 0.42F;
/// How many cells of a way are looked at for its next corner.
constexpr int look_ahead = 20;

/// The number of steps from cells to a goal.
class StepsToGoal {
public:
    static constexpr std::uint16_t unknown = UINT16_MAX;

    /// The search stops once it has reached `start`, if that is given.
    StepsToGoal(const Floor& floor, Square goal, std::optional<Square> start) : floor_(floor), goal_(goal) {
        // Only the edge of the search is ever in this ring, and that is a few times the side of the grid at most.
        std::array<Square, 512> ring{goal};
        steps_[goal] = 0;
        for (std::size_t head = 0, tail = 1; head < tail && !(start && has_reached(*start)); ++head) {
            const Square cell = ring[head % ring.size()];
            for (const Square way : four_ways) {
                if (floor.can_step(cell, way) && steps_[cell + way] == unknown && tail - head < ring.size()) {
                    steps_[cell + way] = static_cast<std::uint16_t>(steps_[cell] + 1);
                    ring[tail++ % ring.size()] = cell + way;
                }
            }
        }
    }

    bool has_reached(Square cell) const { return whole_grid.has(cell) && steps_[cell] != unknown; }

    /// Returns the next cell toward the goal. Of two, it takes the one in the direction with further to go.
    Square after(Square cell) const {
        Square best = cell;
        int most = INT32_MIN;
        for (const Square way : four_ways) {
            const int gain = ((goal_.x - cell.x) * way.x) + ((goal_.y - cell.y) * way.y);
            if (floor_.can_step(cell, way) && steps_[cell + way] < steps_[cell] && gain > most) {
                best = cell + way;
                most = gain;
            }
        }
        return best;
    }

private:
    const Floor& floor_;
    Square goal_;
    CellTable<std::uint16_t> steps_{unknown};
};

/// Returns whether `holds` is true of points along the segment that are at most a quarter of a cell apart.
bool holds_along(Vector from, Vector to, const auto& holds) {
    const int steps = static_cast<int>(norm(to - from) * 4) + 1;
    for (int step = 1; step <= steps; ++step) {
        if (!holds(from + (to - from) * (static_cast<float>(step) / static_cast<float>(steps)))) {
            return false;
        }
    }
    return true;
}

} // namespace

bool has_room_at(const Floor& floor, Vector at) {
    const Square low = Square::under(at - Vector{half_a_body, half_a_body});
    const Square high = Square::under(at + Vector{half_a_body, half_a_body});
    return floor.free.has(Block::between(low, high)) &&
           (low.x == high.x || (!floor.wall_to_right.has(low) && !floor.wall_to_right.has(Square{low.x, high.y}))) &&
           (low.y == high.y || (!floor.wall_behind.has(low) && !floor.wall_behind.has(Square{high.x, low.y})));
}

bool is_clear_walk(const Floor& floor, Vector from, Vector to) {
    return holds_along(from, to, [&floor](Vector at) { return has_room_at(floor, at); });
}

bool is_clear_view(const Floor& floor, Vector from, Vector to) {
    Square last = Square::under(from);
    return holds_along(from, to, [&](Vector at) {
        const Square before = std::exchange(last, Square::under(at));
        return (last.x == before.x || !floor.has_wall(before, {last.x - before.x, 0})) &&
               (last.y == before.y || !floor.has_wall({last.x, before.y}, {0, last.y - before.y}));
    });
}

std::optional<Vector> next_corner(const Floor& floor, Vector from, Square goal) {
    const Square start = Square::under(from);
    if (start == goal || is_clear_walk(floor, from, goal.middle())) {
        return goal.middle();
    }
    const StepsToGoal steps(floor, goal, start);
    if (!steps.has_reached(start)) {
        return std::nullopt;
    }
    Square best = start;
    Square cell = start;
    for (int i = 0, misses = 0; i < look_ahead && misses < 3 && cell != goal; ++i) {
        cell = steps.after(cell);
        if (is_clear_walk(floor, from, cell.middle())) {
            best = cell;
            misses = 0;
        } else {
            ++misses;
        }
    }
    return best.middle();
}

std::optional<Square> cell_along(const Floor& floor, Square from, Square goal, int steps) {
    const StepsToGoal field(floor, goal, from);
    for (; steps > 0 && from != goal && field.has_reached(from); --steps) {
        from = field.after(from);
    }
    return steps == 0 && from != goal ? std::optional(from) : std::nullopt;
}

Square nearest_free_cell(const Floor& floor, Vector at) {
    const StepsToGoal field(floor, floor.door, std::nullopt);
    Square best = floor.door;
    floor.block.each([&](Square cell) {
        if (field.has_reached(cell) && norm(cell.middle() - at) < norm(best.middle() - at)) {
            best = cell;
        }
    });
    return best;
}

} // namespace populace::buildings

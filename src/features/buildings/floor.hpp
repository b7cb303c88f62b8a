// The layout of one floor of a building. It is worked out from the plan when someone first looks, and is never saved.
// Positions are in cells, as `Building::to_cells` gives them. Walls run between cells, so the middle of any free cell
// is a quarter of a metre clear of walls and furniture.

#pragma once

#include "features/buildings/cells.hpp"
#include "features/buildings/data.hpp"

namespace populace::buildings {

constexpr std::int8_t no_flat = -1;

struct FloorRoom {
    Block block;
    RoomId kind; ///< None for a stair hall or a corridor.
    std::int8_t flat = no_flat;
};

/// A gap of two cells in a wall.
struct Doorway {
    Square cell;   ///< The first of the two cells on one side.
    Square across; ///< The step from there through the wall.

    Square along() const { return {std::abs(across.y), std::abs(across.x)}; }
    Vector middle() const { return cell.middle() + (across + along()).as_vector() * 0.5F; }
    bool is_front() const { return cell.y + across.y < 0; }
};

struct Piece {
    Block block;
    Square front;
    FurnitureId kind;
};

/// Where one person can be.
struct Spot {
    Vector position;
    Square approach; ///< The free cell from which they step into it. Standing room is its own approach.
    Square facing;
    FurnitureId furniture; ///< None for standing room.
    std::int8_t flat = no_flat;
    std::uint8_t bed = Address::no_bed; ///< Its number among the beds of its flat.
    bool is_for_staff = false;
};

struct Floor {
    static constexpr std::size_t most_rooms = 96;

    TenantId tenant;
    Block block;
    Square door; ///< The cell to the right of the front doorway's middle, just inside. It is a landing upstairs.
    bool has_stairs = false;
    bool has_lift = false;
    CellSet free;          ///< The cells that can be walked on.
    CellSet wall_to_right; ///< The cells that have an inner wall on that side.
    CellSet wall_behind;
    BoundedList<FloorRoom, most_rooms> rooms;
    BoundedList<Doorway, most_rooms> doorways;
    BoundedList<Piece, 384> pieces;
    BoundedList<Spot, 384> spots;

    /// The landing lies along the front wall, and the stairs and the lift behind it.
    static constexpr int landing_depth = 3;
    Block stairs() const { return {door.x - 2, landing_depth, door.x + 2, least_extent.depth}; }
    Block lift() const { return {door.x + 2, landing_depth, door.x + 4, landing_depth + 3}; }

    /// `way` is one of `four_ways`.
    bool has_wall(Square cell, Square way) const {
        const Square first = way.x + way.y > 0 ? cell : cell + way;
        return (way.x != 0 ? wall_to_right : wall_behind).has(first);
    }
    bool can_step(Square cell, Square way) const { return free.has(cell + way) && !has_wall(cell, way); }
};

/// What a floor is laid out from.
struct FloorBrief {
    const Settings& settings;
    const Building& building;
    const Plan& plan;
    int floor = 0;
    int floors = 1;              ///< Of the whole building.
    bool is_upstairs = false;    ///< It is the second floor of a plan that has `upstairs`.
    std::span<const Flat> flats; ///< Those of this floor, from the left. A home that has no flats counts as one.
    std::uint64_t seed = 0;
};

/// Returns how many flats a floor of that shape is cut into.
int flats_on(const Plan& plan, const Extent& extent, bool is_ground);

/// Which part of a room each cell is in. A stair hall may cut a room in two, and each half then has its own door.
struct Parts {
    static constexpr std::uint8_t none = UINT8_MAX;
    struct Part {
        std::uint8_t room = 0;
        int area = 0;
        bool is_reached = false;
    };

    CellTable<std::uint8_t> of_cell{none};
    BoundedList<Part, Floor::most_rooms> all;
};

/// Fills in the floor's shape, rooms, walls and doorways. Every cell that can be reached is then free.
Parts divide_into_rooms(const FloorBrief& brief, Floor& floor);
/// Fills in the floor's pieces and spots. Each doorway and each approach stays within reach.
void furnish(const FloorBrief& brief, const Parts& parts, Floor& floor);

} // namespace populace::buildings

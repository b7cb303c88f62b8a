// What people walk on and through: areas, terrains, doors, lanes, roads, lights and the grid. These are plain data
// held by `Map`, from which `nav::Ground` builds what routes are found on. Tiles of polygons are in tiles.hpp.

#pragma once

#include "core/report.hpp"
#include "core/schedule.hpp"
#include "map/nav_point.hpp"

#include <array>

namespace populace::inline map {

/// A named part of the map, such as the outdoors, a room or a storey. People pass from one area to another by doors,
/// and wherever polygons of the two meet.
struct Area {
    std::string name;
    bool indoors = false;
    float z = 0;       ///< The height in metres of positions that give none.
    AreaId building{}; ///< Equal for indoor areas that doors join without going outside.
    bool gone = false; ///< The game has removed the area.
};

/// A lock bars only the way in, from a door's first area to its second. Anyone can always leave.
struct Lock {
    ScheduleId hours = any_time;      ///< When the door is locked.
    std::vector<std::size_t> items;   ///< Holding any of these items opens the door.
    std::vector<ArchetypeId> holders; ///< The archetypes whose people always have a key, sorted.
};

using TerrainId = Id<struct TerrainTag, std::uint16_t>;

/// A kind of ground, such as mud, water or a ladder. Each polygon and each link has one.
struct Terrain {
    std::string name;
    float cost = 1;             ///< How many times as long it takes to cross as plain ground.
    bool walkable = true;       ///< False for ground that stops feet, but not sight.
    std::string animation{};    ///< Played in place of the walk; may be empty.
    std::int16_t look = -1;     ///< The index of `animation` in `Content::looks`.
    std::optional<Lock> lock{}; ///< Bars the way onto the terrain. Anyone can walk off it.
};

/// The terrain that every map has.
constexpr TerrainId plain{0};

/// The game's override of a door's lock. `as_written` leaves the lock to its hours. The values are in the order of the
/// API's `populace_lock`.
enum class Bolt : std::uint8_t { as_written, locked, unlocked };

constexpr const char* saved_name(Bolt value) {
    switch (value) {
    case Bolt::as_written: return "as_written";
    case Bolt::locked: return "locked";
    case Bolt::unlocked: return "unlocked";
    }
    return nullptr;
}

/// A way between two points that ignores whatever lies between them. A door leads from one area into another. A link,
/// such as a ladder or a jump, joins any two points of the ground, and its lock bars both directions.
struct Door {
    std::string name;
    std::array<AreaId, 2> areas;
    std::array<Point, 2> sides; ///< Where the door is in each of its two areas.
    Where where;
    std::optional<Lock> lock{};
    Bolt bolt = Bolt::as_written;
    bool gone = false; ///< The game has removed the door.
    bool is_link = false;
    bool one_way = false; ///< Nobody can pass from the second side to the first.
    TerrainId terrain = plain;
};

/// A street, path or corridor, as a line through its points. Lanes of one area join where they share a point.
struct Lane {
    AreaId area = outdoors;
    float width = 2;           ///< Metres.
    std::vector<Point> points; ///< Empty once the game has removed the lane.
    bool frontage = true;      ///< Places and doors may open onto the lane. False for a tunnel or a bridge.
    float length = 0;          ///< Metres. It is used only if it exceeds the line through the points.
};

/// A carriageway outdoors, as a line along its middle. People walk on lanes, which lead beside it and across it.
struct Road {
    std::string name;
    std::vector<Point> points;
    float width = 6;                         ///< Metres from kerb to kerb.
    std::array<std::uint8_t, 2> lanes{1, 1}; ///< For traffic in the order of the points, and against it.
    float speed = 14;                        ///< The limit, in metres a second.
    bool shared = false;                     ///< It has no kerbs, and people may walk and stand anywhere on it.
    std::vector<Point> crossings{};          ///< The middles of its painted crossings.
};

/// The timing of a traffic light, in play ticks (tenths of a second). A cycle starts with red, at `offset`.
struct Signal {
    std::int64_t red = 0;
    std::int64_t green = 1;
    std::int64_t offset = 0;

    bool is_red(PlayTime now) const { return wrap(now.count - offset, red + green) < red; }
    /// Returns the mean wait of someone who arrives at a random time, as the centimetres that an ordinary walker covers
    /// in that time.
    Length expected_wait() const {
        constexpr std::int64_t centimetres_a_second = 135;
        return static_cast<Length>(red * red * centimetres_a_second / (2 * (red + green) * play_ticks_per_second));
    }
};

/// A traffic light. While it is red, it closes one point of the lanes.
struct Light {
    std::string name;
    Point position;
    AreaId area = outdoors;
    float radius = 3; ///< People wait this many metres away.
    Signal signal;
    Where where{};
};

/// `[map] rows`: square cells that are free or blocked.
struct Grid {
    float cell = 1; ///< The side of a cell, in metres.
    Point origin;   ///< The outer corner of the first cell.
    std::size_t columns = 0;
    std::vector<bool> blocked; ///< One flag for each cell, row by row.
    std::vector<bool> low;     ///< By cell, or empty: people can see over what blocks the cell.
    std::vector<bool> built;   ///< By cell, or empty: a building stands on the cell at present.

    /// Returns whether the cell cannot be walked on, because it is blocked or built on.
    bool bars(std::size_t index) const { return blocked[index] || (!built.empty() && built[index]); }
    /// Sets `built` to `stands` for each cell of the box.
    void build_over(const Bounds& box, bool stands);
    /// Returns the index of the cell that contains the point, or nothing if the point is off the grid.
    std::optional<std::size_t> cell_at(Point point) const;
    std::size_t rows() const { return columns == 0 ? 0 : blocked.size() / columns; }
    /// Returns the square of ground that the cell covers.
    Bounds square_of(std::size_t index) const;
};

/// Returns the half-open range of columns or rows that overlap the `length` metres starting at `from`. A cell that only
/// touches an end of that stretch is left out.
std::pair<std::size_t, std::size_t> cells_under(float from, float length, float cell, std::size_t count);

/// A shape that is only drawn, and has no effect on the simulation.
struct Scenery {
    std::string name;
    std::string look;
    std::vector<Point> points;
    float width = 0;
};

} // namespace populace::inline map

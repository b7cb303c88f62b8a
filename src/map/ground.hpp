#pragma once

#include "core/report.hpp"
#include "core/schedule.hpp"
#include "map/nav_point.hpp"

#include <array>

/// What people walk on and through: areas, doors, lanes, traffic lights and the grid.
namespace populace::inline map {

struct Area {
    std::string name;
    bool indoors = false;
    float z = 0;       ///< Of positions that give none.
    AreaId building{}; ///< Equal for indoor areas that doors join without going outside.
};

/// It bars the way in, from a door's first area to its second. Anyone can always leave.
struct Lock {
    ScheduleId hours = any_time;
    std::vector<std::size_t> items;   ///< Any of these opens it.
    std::vector<ArchetypeId> holders; ///< Sorted.
};

/// In the order of the API's `populace_lock`.
enum class Bolt : std::uint8_t { as_written, locked, unlocked };

constexpr const char* saved_name(Bolt value) {
    switch (value) {
    case Bolt::as_written: return "as_written";
    case Bolt::locked: return "locked";
    case Bolt::unlocked: return "unlocked";
    }
    return nullptr;
}

struct Door {
    std::string name;
    std::array<AreaId, 2> areas;
    std::array<Point, 2> sides;
    Where where;
    std::optional<Lock> lock{};
    Bolt bolt = Bolt::as_written;
    bool gone = false;
};

struct Lane {
    AreaId area = outdoors;
    float width = 2;
    std::vector<Point> points; ///< None once it has been removed.
    bool frontage = true;      ///< Places and doors may open onto it, as they cannot onto a tunnel or a bridge.
    float length = 0;          ///< Metres. It counts only where it exceeds the line through the points.
};

/// In play ticks.
struct Signal {
    std::int64_t red = 0;
    std::int64_t green = 1;
    std::int64_t offset = 0;

    bool is_red(PlayTime now) const { return wrap(now.count - offset, red + green) < red; }
    /// How far an ordinary walker gets in the mean wait of someone who comes at a random time.
    Length expected_wait() const {
        constexpr std::int64_t centimetres_a_second = 135;
        return static_cast<Length>(red * red * centimetres_a_second / (2 * (red + green) * play_ticks_per_second));
    }
};

/// It closes a point of the lanes while it is red.
struct Light {
    std::string name;
    Point position;
    AreaId area = outdoors;
    float radius = 3; ///< People wait outside this.
    Signal signal;
    Where where{};
};

/// `[map] rows`: square cells that are free or blocked.
struct Grid {
    float cell = 1;
    Point origin; ///< The corner of its first cell.
    std::size_t columns = 0;
    std::vector<bool> blocked; ///< Row by row.
    std::vector<bool> low;     ///< Likewise, or empty. What blocks these can be seen over.
    std::vector<bool> built;   ///< Likewise. Buildings stand on these for now.

    bool bars(std::size_t index) const { return blocked[index] || (!built.empty() && built[index]); }
    void build_over(const Bounds& box, bool stands);
    /// Nothing past its edge.
    std::optional<std::size_t> cell_at(Point point) const;
};

/// Something that is only drawn.
struct Scenery {
    std::string name;
    std::string look;
    std::vector<Point> points;
    float width = 0;
};

} // namespace populace::inline map

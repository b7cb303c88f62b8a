// One floor of a building, as the library lays it out, in the chart's coordinates.
#pragma once

#include "viewer/chart.hpp"

namespace populace::viewer {

/// A rectangle that may be turned.
struct Oblong {
    Vec centre;
    Vec across; ///< From the centre to one side.
    Vec ahead;  ///< From the centre to the front.

    static Oblong of(const populace_rectangle& rectangle, const Chart& chart);
    /// Returns a point by its shares of `across` and `ahead`, each from -1 to 1.
    Vec at(float side, float front) const { return centre + across * side + ahead * front; }
    std::vector<Vec> corners() const { return {at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}; }
    bool is_empty() const { return across == Vec{}; }
    /// Returns whether the point is inside, or within `margin` metres of that.
    bool holds(Vec point, float margin = 0) const;
};

struct Cutaway {
    struct Room {
        Oblong shape;
        std::string_view name; ///< Empty for a stair hall or a corridor.
    };
    struct Piece {
        Oblong shape;
        std::string_view name;
    };
    struct Wall {
        Vec from;
        Vec to;
    };
    struct Door {
        Vec from;
        Vec to;
        float swing = 0; ///< From 0 when shut to 1 when open.
        bool front = false;
    };

    /// Returns nothing if the building has no such floor.
    static std::optional<Cutaway> of(const tools::Simulation& simulation, const Chart& chart, const Interior& interior,
                                     int floor);

    populace_place place{}; ///< Whose floor it is.
    int floor = 0;
    Oblong shape;
    Oblong stairs;
    Oblong lift;
    std::vector<Room> rooms;
    std::vector<Piece> pieces;
    std::vector<Wall> walls;
    std::vector<Door> doors;
};

} // namespace populace::viewer

// Keeps bodies out of the buildings of a `[town]`, which are too many to be solids. Routes keep clear of them already,
// so this only stops those whom a crowd or a formation would take through a wall.

#pragma once

#include "features/bodies/data.hpp"
#include "map/map.hpp"

namespace populace::bodies {

class TownWalls {
public:
    TownWalls(const Map& map, const Sight& sight) : map_(map), sight_(sight) {}

    bool has_walls() const { return map_.town && !map_.buildings.rows.empty(); }
    /// Is called before each step, since worker threads must not allocate.
    void make_room();
    /// Returns what must be added to the body's step to keep it off the walls. Threads may ask for different bodies.
    Vector push_for(const Body& body, Vector step);

private:
    /// A circle that is known to be well clear of every building.
    struct Clearing {
        Point centre;
        float radius = 0;
    };

    const Map& map_;
    const Sight& sight_;
    Array<Clearing> clearings_; ///< By corridor. They only save searches, and change no result.
};

} // namespace populace::bodies

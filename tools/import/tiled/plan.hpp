// The places, doors and people that a Tiled map's objects become. Points and boxes are on the ground.
#pragma once

#include "import/tiled/things.hpp"

namespace populace::tools::tiled {

struct Slot {
    std::string name; ///< "any" for an ordinary one.
    Point position;
    std::optional<double> facing;
    std::string anchor;
};

struct Place : NewPlace {
    const Thing* thing = nullptr; ///< Null for a place that the import adds.
    Point position{};
    std::optional<Box> bounds{};
    std::vector<Slot> slots{};
    bool is_locked = false; ///< Only those who have a key can use it.
};

/// A door that can be locked, which is a link through a wall.
struct Link {
    const Thing* thing;
    Point from;
    Point to;
    bool leads_in = false; ///< `to` is behind more doors than `from`, so the way back must stay open.
};

/// The numbers are rows of `Plan::places`.
struct Person {
    const Thing* thing; ///< The person's own object, or else that of the patrol which they were added for.
    bool is_added = false;
    std::size_t start = 0;
    std::optional<std::size_t> home{};
    std::optional<std::size_t> work{};
    std::optional<std::size_t> patrol{}; ///< A row of `Plan::patrols`.
};

struct Patrol {
    const Thing* thing;
    std::vector<std::size_t> waypoints; ///< Rows of `Plan::places`.
    bool is_loop = false;
};

struct Plan {
    std::vector<Place> places;
    std::vector<Link> links;
    std::vector<Person> people;
    std::vector<Patrol> patrols;
    std::size_t doors = 0;
    std::size_t slots = 0;
    std::size_t ground = 0; ///< The number of cells that people can reach.

    // These list objects by title, for the import's summary.
    std::vector<std::string> moved;
    std::vector<std::string> out_of_reach;
    std::vector<std::string> triggers;
    std::vector<std::string> ways_in;
    std::vector<std::string> unlabelled;
    std::vector<std::string> locked;
    std::vector<std::string> passed_over;
};

} // namespace populace::tools::tiled

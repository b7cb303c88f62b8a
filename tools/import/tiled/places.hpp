#pragma once

#include "import/tiled/collision.hpp"

namespace populace::tools::tiled {

/// Positions are in the map's tiles.
struct Place {
    std::string key;
    std::vector<std::string> kinds;
    const Names::Use* use = nullptr;
    const Object* object = nullptr; ///< Null for a stand-in.
    Point position{};
    std::optional<Box> bounds{};
};

struct Places {
    std::vector<Place> all;
    std::size_t ground = 0; ///< The number of cells that people can reach.
    std::size_t unlabelled = 0;
    // Objects, as the account names them.
    std::vector<std::string> moved;
    std::vector<std::string> out_of_reach;
};

/// Each place lies on one connected ground, and each use has at least one. The grid must have a free cell.
Places plan_places(const Map& map, const Names& names, const Collision& collision, Grid& grid);

/// As an account names it, so that it can be found in Tiled.
std::string title_of(const Object& object);
/// Cut to leave room for a suffix within the world format's limit on a name.
std::string short_name(std::string name);

} // namespace populace::tools::tiled

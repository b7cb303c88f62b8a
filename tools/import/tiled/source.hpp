// What a Tiled import reads: one map, or the maps of a .world file.
#pragma once

#include "import/tiled/map.hpp"

namespace populace::tools::tiled {

/// Maps that lie on one ground, and have one orientation. There is at least one.
struct Source {
    std::string file;
    std::deque<Map> maps;
    Layout layout; ///< That of the first map with the smallest tiles, which sets the ground's origin and unit.
    std::vector<std::string> passed_over; ///< What could not be read.
};

/// Throws Failure. With `spares_tilesets`, a tileset that is missing is passed over rather than refused.
Source read_source(File file, bool spares_tilesets);

/// Calls `visit(map, layer)` for each layer, from the bottom up.
template <class Visit> void for_each_layer(const Source& source, Visit visit) {
    for (const Map& map : source.maps) {
        for (const Layer& layer : map.layers) {
            visit(map, layer);
        }
    }
}

} // namespace populace::tools::tiled

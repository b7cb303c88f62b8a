// The command-line options of a Tiled import.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace populace::tools::tiled {

struct Options {
    std::optional<double> tile_size; ///< In metres.

    // These name what blocks. If any of them is given, the default names for collision are ignored.
    std::vector<std::string> layers;
    std::vector<std::string> classes;
    std::vector<std::string> properties; ///< Each is NAME or NAME=VALUE.
    bool shapes = false;

    bool name_collision() const { return shapes || !layers.empty() || !classes.empty() || !properties.empty(); }
};

} // namespace populace::tools::tiled

// Reads the name, class and custom properties of a part of a Tiled map.
#pragma once

#include "import/shared/new_places.hpp"

namespace populace::tools::tiled {

struct Node;

/// The name, class and properties that objects, tiles, terrains and layers all have.
struct Labels {
    std::string name;
    std::string type; ///< Tiled calls this the class.
    Properties properties;
};

/// Overrides `into` with whatever labels the node has.
void add_labels(const Node& node, Labels& into);

} // namespace populace::tools::tiled

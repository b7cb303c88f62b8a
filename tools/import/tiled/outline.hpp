// Converts Tiled's objects and collision shapes to polygons.
#pragma once

#include "import/tiled/map.hpp"

namespace populace::tools::tiled {

struct Box {
    Point low;
    Point high;

    Point middle() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
};

/// A polygon or polyline, measured in the map's tiles. It has at least one point.
struct Outline {
    std::vector<Point> points;
    bool closed = true;

    Box box() const;
};

Outline outline_of(const Map& map, const Layer& layer, const Object& object);
/// Returns the outline of one collision shape of a tile object.
Outline outline_on_object(const Map& map, const Layer& layer, const Object& object, const Object& shape);
/// Returns the outline of one collision shape of the tile in a layer's cell.
Outline outline_on_cell(const Map& map, const Layer& layer, const Stamp& stamp, Point cell, const Object& shape);

} // namespace populace::tools::tiled

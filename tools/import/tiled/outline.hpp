// Converts Tiled's objects and collision shapes to polygons.
#pragma once

#include "import/tiled/map.hpp"

namespace populace::tools::tiled {

struct Box {
    Point low;
    Point high;

    Point middle() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
    double distance_to(Point point) const;
    static Box around(Point centre, double reach) {
        return {centre - Point{reach, reach}, centre + Point{reach, reach}};
    }
};

/// A polygon or polyline, on the ground. It has at least one point.
struct Outline {
    std::vector<Point> points;
    bool closed = true;

    Box box() const;
};

Point ground_at(const Map& map, Point screen);

/// These two return the transform from a tile's own pixels to the screen. The stamp must have a tileset.
Affine picture_on_cell(const Map& map, const Layer& layer, const Stamp& stamp, std::int64_t column, std::int64_t row);
Affine picture_of(const Map& map, const Layer& layer, const Object& object);

/// A tile object covers its picture. On an isometric or staggered map, where the picture stands upright, it covers the
/// diamond at the picture's foot.
Outline outline_of(const Map& map, const Layer& layer, const Object& object);
Outline outline_of_picture(const Map& map, const Affine& picture, Point size);
/// Returns the outline of one collision shape of a tile that is drawn at `picture`.
Outline outline_of_shape(const Map& map, const Affine& picture, const Stamp& stamp, const Object& shape);
/// Returns the square or hexagon of the tile whose centre is at that point of the screen.
Outline outline_of_tile(const Map& map, Point centre);

} // namespace populace::tools::tiled

// Applies Tiled's rotations, flips, anchors and offsets to shapes.
#include "import/tiled/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace populace::tools::tiled {
namespace {

Point turned(Point point, double degrees) {
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    return {(point.x * cosine) - (point.y * sine), (point.x * sine) + (point.y * cosine)};
}

/// Returns a rounded rectangle, which is an ellipse when the radii are half its size.
std::vector<Point> rounded(Point size, Point radii) {
    constexpr int steps = 16; // segments for each corner
    std::vector<Point> points;
    for (int corner = 0; corner < 4; ++corner) {
        const Point centre{corner == 0 || corner == 3 ? size.x - radii.x : radii.x,
                           corner < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= steps; ++step) {
            const Point way = turned({1, 0}, 90 * (corner + (static_cast<double>(step) / steps)));
            points.push_back({centre.x + (way.x * radii.x), centre.y + (way.y * radii.y)});
        }
    }
    return points;
}

/// Returns the untransformed outline, relative to the object's top left corner or, for a polygon or polyline, its
/// position.
Outline plain_outline(const Object& object) {
    using enum Object::Shape;
    const Point size = object.size;
    if (!object.points.empty()) {
        return {object.points, object.shape == polygon};
    }
    if (object.shape == ellipse || object.shape == capsule) {
        const double least = std::min(size.x, size.y) / 2;
        return {rounded(size, object.shape == ellipse ? Point{size.x / 2, size.y / 2} : Point{least, least})};
    }
    return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

/// Transforms the outline into the pixels of the layer or tile that holds the object.
void place(Outline& outline, const Object& object) {
    Point corner;
    if (const Tileset* tileset = object.stamp.tileset) {
        const Point image = image_size(object.stamp);
        corner = {((tileset->offset.x / image.x) - tileset->anchor.x) * object.size.x,
                  ((tileset->offset.y / image.y) - tileset->anchor.y) * object.size.y};
    }
    for (Point& point : outline.points) {
        point = turned({point.x + corner.x, point.y + corner.y}, object.rotation);
        point = {point.x + object.position.x, point.y + object.position.y};
    }
}

/// Returns a tile's shape once the tile is flipped and scaled to `size`, relative to the tile's top left corner.
Outline stamped(const Object& shape, const Stamp& stamp, Point size) {
    const Point image = image_size(stamp);
    Outline outline = plain_outline(shape);
    place(outline, shape);
    for (Point& point : outline.points) {
        Point share{point.x / image.x, point.y / image.y};
        share = stamp.transposed ? Point{share.y, share.x} : share;
        point = {(stamp.flip_x ? 1 - share.x : share.x) * size.x, (stamp.flip_y ? 1 - share.y : share.y) * size.y};
    }
    return outline;
}

/// Converts pixels to tiles. The result is rounded, so that an edge rotated by 90 degrees stays exactly on a cell
/// boundary.
Outline in_tiles(Outline outline, const Map& map, Point shift) {
    const auto tidy = [](double tiles) { return std::round(tiles * 65'536) / 65'536; };
    for (Point& point : outline.points) {
        point = {tidy((point.x + shift.x) / map.tile_size.x), tidy((point.y + shift.y) / map.tile_size.y)};
    }
    return outline;
}

} // namespace

Box Outline::box() const {
    Box box{points.front(), points.front()};
    for (const Point& point : points) {
        box = {{std::min(box.low.x, point.x), std::min(box.low.y, point.y)},
               {std::max(box.high.x, point.x), std::max(box.high.y, point.y)}};
    }
    return box;
}

Outline outline_of(const Map& map, const Layer& layer, const Object& object) {
    Outline outline = plain_outline(object);
    place(outline, object);
    return in_tiles(std::move(outline), map, layer.offset);
}

Outline outline_on_object(const Map& map, const Layer& layer, const Object& object, const Object& shape) {
    Outline outline = stamped(shape, object.stamp, object.size);
    place(outline, object);
    return in_tiles(std::move(outline), map, layer.offset);
}

Outline outline_on_cell(const Map& map, const Layer& layer, const Stamp& stamp, Point cell, const Object& shape) {
    Point size = stamp.tileset->fits_grid ? map.tile_size : image_size(stamp);
    size = stamp.transposed ? Point{size.y, size.x} : size;
    // A tile that is larger than its cell is aligned to the cell's bottom left corner.
    const Point corner{(cell.x * map.tile_size.x) + layer.offset.x + stamp.tileset->offset.x,
                       ((cell.y + 1) * map.tile_size.y) - size.y + layer.offset.y + stamp.tileset->offset.y};
    return in_tiles(stamped(shape, stamp, size), map, corner);
}

} // namespace populace::tools::tiled

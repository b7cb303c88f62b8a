// Applies Tiled's rotations, flips, anchors and offsets to shapes.
#include "import/tiled/outline.hpp"

#include <algorithm>
#include <cmath>

namespace populace::tools::tiled {
namespace {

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

/// Returns a shape's outline on the screen. Tiled projects a shape first, and then turns it.
Outline projected(const Object& shape, const Layout& layout) {
    Outline outline = plain_outline(shape);
    const Point pivot = layout.to_screen(shape.position);
    for (Point& point : outline.points) {
        point = pivot + turned(layout.to_screen(shape.position + point) - pivot, shape.rotation);
    }
    return outline;
}

/// Returns the transform from a tile's own pixels to the screen, when it is drawn in a box of `size` whose bottom left
/// corner is at 0,0.
Affine stamped(const Stamp& stamp, Point size, const Layout& layout) {
    const Point image = image_size(stamp);
    Point scale{size.x / image.x, size.y / image.y};
    if (stamp.tileset->keeps_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const bool transposed = stamp.transposed && !layout.is_hexagonal();
    const Point box = transposed ? Point{size.y, size.x} : size;
    const Point centre{(box.x / 2) + (stamp.tileset->offset.x * scale.x),
                       (stamp.tileset->offset.y * scale.y) - (box.y / 2)};
    const int turn = layout.is_hexagonal() ? (stamp.transposed ? 60 : 0) + (stamp.turned_120 ? 120 : 0) : 0;
    const auto axis = [&](Point way) {
        way = transposed ? Point{way.y, way.x} : way;
        return turned({stamp.flip_x ? -way.x : way.x, stamp.flip_y ? -way.y : way.y}, turn);
    };
    Affine picture{axis({scale.x, 0}), axis({0, scale.y})};
    picture.origin = centre - picture(image * 0.5);
    return picture;
}

/// Returns the transform to the screen from the box of a tile object, whose bottom left corner is 0,0.
Affine frame_of(const Map& map, const Layer& layer, const Object& object) {
    const Point anchor = object.stamp.tileset->anchor;
    const Point corner{-anchor.x * object.size.x, (1 - anchor.y) * object.size.y};
    return {turned({1, 0}, object.rotation), turned({0, 1}, object.rotation),
            map.layout.to_screen(object.position) + layer.offset + turned(corner, object.rotation)};
}

/// Takes an outline to the screen, and from there to the ground.
Outline on_ground(Outline outline, const Map& map, const Affine& to_screen) {
    for (Point& point : outline.points) {
        point = ground_at(map, to_screen(point));
    }
    return outline;
}

} // namespace

Point ground_at(const Map& map, Point screen) {
    // Rounding keeps an edge that was turned by 90 degrees exactly on a cell boundary.
    const auto tidy = [](double tiles) { return std::round(tiles * 65'536) / 65'536; };
    const Point ground = map.to_ground(screen);
    return {tidy(ground.x), tidy(ground.y)};
}

double Box::distance_to(Point point) const {
    return length_of(point - Point{std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)});
}

Box Outline::box() const {
    Box box{points.front(), points.front()};
    for (const Point& point : points) {
        box = {{std::min(box.low.x, point.x), std::min(box.low.y, point.y)},
               {std::max(box.high.x, point.x), std::max(box.high.y, point.y)}};
    }
    return box;
}

Affine picture_on_cell(const Map& map, const Layer& layer, const Stamp& stamp, std::int64_t column, std::int64_t row) {
    Affine picture = stamped(stamp, stamp.tileset->fits_grid ? map.layout.tile : image_size(stamp), map.layout);
    picture.origin = picture.origin + map.layout.foot_of(column, row) + layer.offset;
    return picture;
}

Affine picture_of(const Map& map, const Layer& layer, const Object& object) {
    const Affine picture = stamped(object.stamp, object.size, map.layout);
    return {turned(picture.x, object.rotation), turned(picture.y, object.rotation),
            frame_of(map, layer, object)(picture.origin)};
}

Outline outline_of(const Map& map, const Layer& layer, const Object& object) {
    if (object.stamp.tileset == nullptr) {
        return on_ground(projected(object, map.layout), map, {.origin = layer.offset});
    }
    if (map.layout.has_diamonds()) {
        const double width = object.size.x;
        const double depth = std::min(width * map.layout.tile.y / map.layout.tile.x, object.size.y);
        return on_ground({{{width / 2, -depth}, {width, -depth / 2}, {width / 2, 0}, {0, -depth / 2}}}, map,
                         frame_of(map, layer, object));
    }
    return outline_of_picture(map, picture_of(map, layer, object), image_size(object.stamp));
}

Outline outline_of_picture(const Map& map, const Affine& picture, Point size) {
    return on_ground({{{0, 0}, {size.x, 0}, size, {0, size.y}}}, map, picture);
}

Outline outline_of_shape(const Map& map, const Affine& picture, const Stamp& stamp, const Object& shape) {
    Layout layout = stamp.tileset->shape_layout;
    if (layout.has_diamonds()) {
        layout.origin.y = image_size(stamp).y - layout.tile.y;
    }
    return on_ground(projected(shape, layout), map, picture);
}

Outline outline_of_tile(const Map& map, Point centre) {
    Affine view = map.layout.view();
    view.origin = centre;
    return on_ground({map.layout.tile_corners()}, map, view);
}

} // namespace populace::tools::tiled

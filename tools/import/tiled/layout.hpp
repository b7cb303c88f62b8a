// Where Tiled draws the tiles and objects of a map, for each orientation.
#pragma once

#include <cstdint>
#include <vector>

namespace populace::tools::tiled {

struct Point {
    double x = 0;
    double y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
    bool operator==(const Point&) const = default;
};

double length_of(Point point);
/// Turns a point about 0,0, clockwise on the screen.
Point turned(Point point, double degrees);

/// A transform that takes 0,0 to `origin`, and the unit steps to `x` and `y`.
struct Affine {
    Point x{1, 0};
    Point y{0, 1};
    Point origin{};

    Point operator()(Point point) const { return origin + x * point.x + y * point.y; }
    Affine inverse() const;
};

/// There are three spaces. The *screen* is the pixels that Tiled shows. An object's x and y are in *object pixels*,
/// which differ from those on an isometric or oblique map. The *ground* is seen from straight above and measured in
/// tiles, so that the centres of neighbouring tiles are 1 apart.
struct Layout {
    enum class Orientation : std::uint8_t { orthogonal, oblique, isometric, staggered, hexagonal };

    Orientation orientation = Orientation::orthogonal;
    Point tile{1, 1};
    Point skew{};
    double hex_side = 0;
    bool staggers_x = false;
    bool staggers_even = false;
    Point origin{}; ///< Where object pixel 0,0 is on the screen.
    Point corner{}; ///< Where the top left of the whole map is on the screen.

    bool is_hexagonal() const { return orientation == Orientation::hexagonal; }
    bool has_diamonds() const { return orientation == Orientation::isometric || orientation == Orientation::staggered; }

    Point to_screen(Point object_pixels) const;
    /// These two return points on the screen. A tile's picture has its bottom left corner at `foot_of`.
    Point centre_of(std::int64_t column, std::int64_t row) const;
    Point foot_of(std::int64_t column, std::int64_t row) const;
    /// Returns the transform from the ground to the screen.
    Affine view() const;
    /// Returns a tile's corners on the ground, clockwise, from its centre.
    std::vector<Point> tile_corners() const;
};

} // namespace populace::tools::tiled

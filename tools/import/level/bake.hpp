// Bakes a level's triangles into walkable polygons with Recast.
#pragma once

#include "import/level/level.hpp"

namespace populace::tools::level {

/// The metres by which the polygons keep away from walls.
constexpr double baked_clearance = 0.25;
/// The side in metres of the squares that are baked one at a time.
constexpr double square_side = 25.6;

/// A square's column and row, counted from the origin.
using Square = std::pair<std::int32_t, std::int32_t>;
Square square_at(Vec point);

/// Ground that is to be set apart: a building, whose roofed floors are an area, or else a doorway, which is cut out.
struct Mark {
    std::vector<Vec> outline; ///< Convex and anticlockwise.
    Box box;
    std::optional<std::size_t> building; ///< Its tag.
};

/// Which way the faces under a polygon point. Modelling tools draw both sides of a face, so many a floor points down.
enum class Facing : std::uint8_t {
    up,
    flipped,  ///< Down, with nothing above it and no floor below.
    underside ///< Down, like a ceiling or the bottom of a hollow box. It is ground only if a walk leads there.
};

struct Polygon {
    std::vector<Vec> corners; ///< Anticlockwise.
    std::vector<Corners> heights;
    Square square;
    std::optional<std::size_t> building;
    Box box{};
    Facing facing = Facing::up;

    double area() const;
    /// Returns the polygon's nearest point as seen from above, at the height of the ground.
    Vec nearest_to(Vec point) const;
};

/// A point where a place could go. They are about a metre apart, and further on open land.
struct Site {
    Vec point;
    double room = 0; ///< The metres to the nearest edge of the ground, up to a few.
    double area = 0; ///< The square metres that it stands for.
    bool is_roofed = false;
    std::size_t polygon = 0;
};

struct Baked {
    std::vector<Polygon> polygons; ///< In the order of their squares.
    std::vector<Site> sites;
};

/// `step` is the highest step in metres that people take. Throws Failure if the level is of an absurd size.
Baked bake(const Level& level, std::span<const Triangle> triangles, std::span<const Mark> marks, double step);

} // namespace populace::tools::level

// `NavPoint` is the form of a position that route searches start from and end at. `nav::Surface::snap` makes one from a
// plain point. Lengths are in centimetres.

#pragma once

#include "core/ids.hpp"
#include "core/maths.hpp"

namespace populace::inline map {

/// The area that every map has.
constexpr AreaId outdoors{0};

/// The kind of ground by which a point is reached.
enum class Footing : std::uint8_t {
    floor,     ///< An area that has no ground of its own, and is crossed in straight lines.
    lane,      ///< A lane, or the way through a door.
    cell,      ///< A free cell of the grid.
    polygon,   ///< A polygon of a tile.
    uncharted, ///< Land beyond the tiles that the game has streamed in so far.
    nowhere    ///< The ground that led there has been removed.
};

/// A point together with its way onto the ground, which is a straight spur to the nearest walkable point.
///
/// `row` and `footing` depend on the edits that have been made, and are not saved. So a nav point that is kept in the
/// state has to go through `nav::Surface::renew` before it is used in a search.
struct NavPoint {
    Point point;
    std::uint32_t row = 0; ///< The navigator's number for the piece of lane or the polygon.
    std::uint32_t key = 0; ///< A hash of the shape of the piece of lane, by which it is found again; 0 for none.
    Length along = 0;      ///< From the start of the piece of lane to where the spur meets it.
    Length spur = 0;       ///< From the ground to `point`.
    AreaId area = outdoors;
    Footing footing = Footing::floor;

    bool operator==(const NavPoint&) const = default;
    bool has_lane() const { return footing == Footing::lane; }
    /// Returns whether the point is on cells or polygons, whose edges are walls.
    bool is_on_surface() const { return footing == Footing::cell || footing == Footing::polygon; }
    /// Returns a point whose way onto the ground has not been worked out. It will do for drawing, but not for a search.
    static NavPoint unsnapped(Point at, AreaId in = outdoors) { return {at, 0, 0, 0, 0, in}; }
    void fields(auto& visit) {
        visit("point", point);
        visit("key", key);
        visit("along", along);
        visit("spur", spur);
        visit("area", area);
    }
};

} // namespace populace::inline map

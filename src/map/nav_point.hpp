// `NavPoint` is the form of a position that route searches start from and end at. `nav::Surface::snap` makes one from a
// plain point. Lengths are in centimetres.

#pragma once

#include "core/ids.hpp"
#include "core/maths.hpp"

namespace populace::inline map {

using NodeId = Id<struct NodeTag, std::uint32_t>;
using EdgeId = Id<struct EdgeTag, std::uint32_t>;

/// The area that every map has.
constexpr AreaId outdoors{0};

/// A point together with its way onto the lanes: a straight spur that meets an edge of the lane graph. A point without
/// an edge is on an open floor, which is an area that has no lanes.
struct NavPoint {
    Point point;
    EdgeId edge;
    Length along = 0; ///< From the edge's first node to where the spur meets the edge.
    Length spur = 0;  ///< From that meeting to `point`.
    AreaId area = outdoors;
    bool operator==(const NavPoint&) const = default;
    /// Returns false for a point on an open floor.
    bool has_lane() const { return static_cast<bool>(edge); }
    /// Returns a point whose way onto the lanes has not been worked out. It will do for drawing, but not for a search.
    static NavPoint unsnapped(Point at, AreaId in = outdoors) { return {at, {}, 0, 0, in}; }
    void fields(auto& visit) {
        visit("point", point);
        visit("edge", edge);
        visit("along", along);
        visit("spur", spur);
        visit("area", area);
    }
};

} // namespace populace::inline map

#pragma once

#include "core/ids.hpp"
#include "core/maths.hpp"

namespace populace::inline map {

constexpr AreaId outdoors{0};

/// A point and its way onto the lanes. Without an edge it is on the open floor of its area.
struct NavPoint {
    Point point;
    EdgeId edge;
    Length along = 0; ///< From the edge's first node.
    Length spur = 0;  ///< From there to the point.
    AreaId area = outdoors;
    bool operator==(const NavPoint&) const = default;
    /// False for a point on an open floor.
    bool has_lane() const { return static_cast<bool>(edge); }
    /// A point whose way onto the lanes has not been worked out. It will do for drawing, but not for a search.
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

// Plane geometry of outlines, which are closed lists of points seen from above. Heights are carried along, but play no
// part. Tiles and solids are checked with these functions, and the mesh is cut into convex polygons with them.

#pragma once

#include "core/maths.hpp"

#include <span>
#include <vector>

namespace populace::inline map {

using Outline = std::vector<Point>;

/// Returns twice the area of the triangle, which is positive if `point` is to the left of the line from `a` to `b`.
inline double leftness(Point a, Point b, Point point) {
    return ((double{b.x} - a.x) * (double{point.y} - a.y)) - ((double{b.y} - a.y) * (double{point.x} - a.x));
}

/// Returns whether each of two segments has its ends strictly on both sides of the other.
inline bool segments_cross(Point a, Point b, Point c, Point d) {
    return leftness(a, b, c) * leftness(a, b, d) < 0 && leftness(c, d, a) * leftness(c, d, b) < 0;
}

/// Returns the area in square metres, which is negative if the outline runs clockwise.
double signed_area(std::span<const Point> outline);
bool crosses_itself(std::span<const Point> outline);
/// Returns the box round the points, which is inside out if there are none.
Bounds bounds_of(std::span<const Point> points);

/// Returns convex outlines that together cover the outline, each anticlockwise. One with no area gives none.
std::vector<Outline> convex_parts(Outline outline);
/// Appends to `rest` the convex parts of `whole` that lie outside `hole`, and returns the part within it, if any. Both
/// are convex and anticlockwise.
Outline subtract(const Outline& whole, const Outline& hole, std::vector<Outline>& rest);
/// Returns whether two convex, anticlockwise outlines share any area.
bool share_area(const Outline& a, const Outline& b);

} // namespace populace::inline map

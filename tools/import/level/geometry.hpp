// Points, boxes and outlines of a level, in metres and with z up.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace populace::tools::level {

struct Vec {
    double x = 0;
    double y = 0;
    double z = 0;

    auto operator<=>(const Vec&) const = default;
    Vec operator+(Vec other) const { return {x + other.x, y + other.y, z + other.z}; }
    Vec operator-(Vec other) const { return {x - other.x, y - other.y, z - other.z}; }
    Vec operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
};

using Corners = std::array<Vec, 3>;

inline double length_of(Vec way) { return std::sqrt((way.x * way.x) + (way.y * way.y) + (way.z * way.z)); }
/// Returns the length as seen from above.
inline double flat_length_of(Vec way) { return length_of({way.x, way.y, 0}); }
/// Returns twice the area of the triangle as seen from above. It is positive if `c` is left of the way from `a` to `b`.
inline double leftness(Vec a, Vec b, Vec c) { return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x)); }

struct Box {
    Vec low{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Vec high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    bool is_empty() const { return low.x > high.x; }
    Vec size() const { return high - low; }
    double width() const { return std::max(size().x, size().y); }
    /// Returns the middle of its bottom face.
    Vec foot() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2, low.z}; }
    void add(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)};
    }
    void add(Vec point) { add(Box{point, point}); }
    /// Returns the shortest distance between the two boxes.
    double gap_to(const Box& other) const {
        return length_of({std::max({low.x - other.high.x, other.low.x - high.x, 0.0}),
                          std::max({low.y - other.high.y, other.low.y - high.y, 0.0}),
                          std::max({low.z - other.high.z, other.low.z - high.z, 0.0})});
    }
    double gap_to(Vec point) const { return gap_to(Box{point, point}); }
};

Box box_of(std::span<const Vec> points);
/// Returns the convex outline round the points as seen from above, anticlockwise.
std::vector<Vec> hull_of(std::vector<Vec> points);
/// Returns whether the convex, anticlockwise outline holds the point as seen from above.
bool holds(std::span<const Vec> outline, Vec point);
/// Returns the point of the segment that is nearest as seen from above.
Vec nearest_between(Vec a, Vec b, Vec point);
/// Returns the point of the outline's sides that is nearest as seen from above.
Vec nearest_on_sides(std::span<const Vec> outline, Vec point);
/// Returns the height of the triangle above or below the point, if it is there.
std::optional<double> height_in(const Corners& triangle, Vec point);
/// Returns the part of the convex outline that lies within the box as seen from above.
std::vector<Vec> clipped(std::vector<Vec> outline, const Box& box);

/// Returns the point rounded to the millimetre, and never as -0.
Vec rounded(Vec point);
/// Returns the rounded point as TOML.
std::string point_text(Vec point);

} // namespace populace::tools::level

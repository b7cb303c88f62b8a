// Points, vectors and lengths. Positions are floats in metres, with x and y horizontal and z up. The lengths of routes
// are whole centimetres. Nothing here uses the standard trigonometric functions, whose results differ between
// platforms.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace populace::inline core {

/// A position, in metres.
struct Point {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Point&) const = default;
    void fields(auto& visit) {
        visit("x", x);
        visit("y", y);
        visit("z", z);
    }
};

/// A horizontal direction or offset. Subtracting two points gives one, and drops the difference in height.
struct Vector {
    float x = 0;
    float y = 0;
    bool operator==(const Vector&) const = default;
    void fields(auto& visit) {
        visit("x", x);
        visit("y", y);
    }
};

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
inline Vector operator*(Vector a, float factor) { return {a.x * factor, a.y * factor}; }
inline Vector operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator+(Point a, Vector b) { return {a.x + b.x, a.y + b.y, a.z}; }
inline float dot(Vector a, Vector b) { return (a.x * b.x) + (a.y * b.y); }
inline float norm(Vector a) { return std::sqrt(dot(a, a)); }
/// Returns the vector scaled to length 1, or zero if it is too short to have a direction.
inline Vector unit(Vector a) { return norm(a) > 1e-4F ? a * (1 / norm(a)) : Vector{}; }
/// Returns the vector turned a quarter turn clockwise, as seen from above.
inline Vector right_of(Vector a) { return {a.y, -a.x}; }
/// Returns the point on the line from `from` to `goal` that is `metres` short of the goal. If `from` is nearer than
/// that, returns `from`. Either way, the result has the goal's height.
inline Point short_of(Point from, Point goal, float metres) {
    return goal + unit(from - goal) * std::min(metres, norm(from - goal));
}

/// Returns the square of the distance from `point` to the line segment between `from` and `to`, ignoring height.
inline float squared_gap(Point point, Point from, Point to) {
    const Vector way = to - from;
    const float share = std::clamp(dot(point - from, way) / std::max(dot(way, way), 1e-6F), 0.0F, 1.0F);
    const Vector off = point - (from + way * share);
    return dot(off, off);
}
/// Returns true if `point` is within `metres` of the line segment between `from` and `to`, ignoring height.
inline bool is_within(Point point, Point from, Point to, float metres) {
    return squared_gap(point, from, to) <= metres * metres;
}

/// A horizontal rectangle, aligned with the axes.
struct Bounds {
    float x0 = 0;
    float y0 = 0;
    float x1 = 0;
    float y1 = 0;

    bool is_empty() const { return x0 > x1; }
    void fields(auto& visit) {
        visit("x0", x0);
        visit("y0", y0);
        visit("x1", x1);
        visit("y1", y1);
    }
};

/// Metres. Every coordinate is far smaller than this.
constexpr float beyond_all = 4e6F;
/// A box that is inside out, and so holds nothing. Joining another box to it gives that box.
constexpr Bounds no_bounds{beyond_all, beyond_all, -beyond_all, -beyond_all};
constexpr Bounds everywhere{-beyond_all, -beyond_all, beyond_all, beyond_all};

inline Bounds bounds_at(Point point) { return {point.x, point.y, point.x, point.y}; }
inline Bounds joined(const Bounds& a, const Bounds& b) {
    return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}
inline Bounds widened(const Bounds& box, float metres) {
    return {box.x0 - metres, box.y0 - metres, box.x1 + metres, box.y1 + metres};
}
inline bool overlap(const Bounds& a, const Bounds& b) {
    return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}
/// Returns the horizontal distance from the point to the box, which is 0 within it.
inline float gap_to(const Bounds& box, Point point) {
    return norm(
        {std::max({box.x0 - point.x, point.x - box.x1, 0.0F}), std::max({box.y0 - point.y, point.y - box.y1, 0.0F})});
}
/// Returns how far along the segment its nearest point to `point` lies as seen from above, from 0 to 1.
inline float share_along(Point point, Point from, Point to) {
    const Vector way = to - from;
    return std::clamp(dot(point - from, way) / std::max(dot(way, way), 1e-12F), 0.0F, 1.0F);
}

/// A length in whole centimetres. Integers make a route's length the same in whatever order its parts are added.
using Length = std::uint32_t;
/// The length of a route that does not exist. It is small enough that a few can be added without overflow.
constexpr Length unreachable = 1'000'000'000;

constexpr double metres(Length length) { return length / 100.0; }

/// Returns the straight distance in metres, counting height.
inline double distance(Point a, Point b) {
    const double x = double{a.x} - b.x;
    const double y = double{a.y} - b.y;
    const double z = double{a.z} - b.z;
    return std::sqrt((x * x) + (y * y) + (z * z));
}

inline Length length_between(Point a, Point b) { return static_cast<Length>(std::floor((distance(a, b) * 100) + 0.5)); }

/// Interpolates linearly: a `share` of 0 gives `a`, and 1 gives `b`.
inline Point blend(Point a, Point b, double share) {
    const auto along = [share](double from, double to) { return static_cast<float>(from + ((to - from) * share)); };
    return {along(a.x, b.x), along(a.y, b.y), along(a.z, b.z)};
}

/// Returns the sine of an angle in turns (1 is 360 degrees), to within 4e-6. It uses only basic arithmetic, so every
/// platform gives the same result.
double sine_of_turns(double turns);

/// Returns the unit vector at an angle, measured from +x toward +y.
inline Vector toward_degrees(double degrees) {
    return {static_cast<float>(sine_of_turns((degrees / 360) + 0.25)),
            static_cast<float>(sine_of_turns(degrees / 360))};
}

/// Returns how far along a Hilbert curve over the whole map the point lies. Points that are close on the curve are
/// close on the map, so this is a key for sorting by location.
std::uint64_t curve_position(Point point);

} // namespace populace::inline core

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace populace::inline core {

/// Metres: x and y on the ground, z up.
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

/// On the ground.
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
inline Vector operator*(Vector a, float factor) { return {a.x * factor, a.y * factor}; }
inline Vector operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator+(Point a, Vector b) { return {a.x + b.x, a.y + b.y, a.z}; }
inline float dot(Vector a, Vector b) { return (a.x * b.x) + (a.y * b.y); }
inline float norm(Vector a) { return std::sqrt(dot(a, a)); }
/// Zero for one that is too short to have a direction.
inline Vector unit(Vector a) { return norm(a) > 1e-4F ? a * (1 / norm(a)) : Vector{}; }
inline Vector right_of(Vector a) { return {a.y, -a.x}; }
/// The point on the straight way to a goal that is that many metres short of it, or the start if that is nearer.
inline Point short_of(Point from, Point goal, float metres) {
    return goal + unit(from - goal) * std::min(metres, norm(from - goal));
}

/// Whether a point is within that many metres of the line between two others.
inline bool is_within(Point point, Point from, Point to, float metres) {
    const Vector way = to - from;
    const float share = std::clamp(dot(point - from, way) / std::max(dot(way, way), 1e-6F), 0.0F, 1.0F);
    const Vector off = point - (from + way * share);
    return dot(off, off) <= metres * metres;
}

struct Bounds {
    float x0 = 0;
    float y0 = 0;
    float x1 = 0;
    float y1 = 0;
};

/// A length in whole centimetres. Integers make a route's length the same however it was found.
using Length = std::uint32_t;
/// Small enough that a few of them can be added without overflow.
constexpr Length unreachable = 1'000'000'000;

constexpr double metres(Length length) { return length / 100.0; }

inline double distance(Point a, Point b) {
    const double x = double{a.x} - b.x;
    const double y = double{a.y} - b.y;
    const double z = double{a.z} - b.z;
    return std::sqrt((x * x) + (y * y) + (z * z));
}

inline Length length_between(Point a, Point b) { return static_cast<Length>(std::floor((distance(a, b) * 100) + 0.5)); }

inline Point blend(Point a, Point b, double share) {
    const auto along = [share](double from, double to) { return static_cast<float>(from + ((to - from) * share)); };
    return {along(a.x, b.x), along(a.y, b.y), along(a.z, b.z)};
}

/// The sine of a number of whole turns, within 4e-6. Basic operations only, so every platform agrees.
double sine_of_turns(double turns);

inline Vector toward_degrees(double degrees) {
    return {static_cast<float>(sine_of_turns((degrees / 360) + 0.25)),
            static_cast<float>(sine_of_turns(degrees / 360))};
}

/// Position along a Hilbert curve over the whole map: points close on the curve are close on the ground.
std::uint64_t curve_position(Point point);

} // namespace populace::inline core

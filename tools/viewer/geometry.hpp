// 2D vectors, boxes, polygons and noise for the viewer.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

namespace populace::viewer {

constexpr float pi = std::numbers::pi_v<float>;

/// A position or offset, in metres on the chart or points on the screen. In both, y runs down.
struct Vec {
    float x = 0;
    float y = 0;

    Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
    Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
    Vec operator*(float factor) const { return {x * factor, y * factor}; }
    bool operator==(const Vec&) const = default;
};

inline float dot(Vec a, Vec b) { return (a.x * b.x) + (a.y * b.y); }
inline float length(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec unit(Vec a) { return a * (1 / std::max(length(a), 1e-6F)); }
inline Vec right_of(Vec a) { return {-a.y, a.x}; }
inline Vec toward(float radians) { return {std::cos(radians), std::sin(radians)}; }
inline Vec mix(Vec a, Vec b, float share) { return a + (b - a) * share; }
Vec nearest_on(Vec point, Vec a, Vec b);

struct Box {
    Vec low{1e30F, 1e30F};
    Vec high{-1e30F, -1e30F};

    static Box round(Vec centre, float radius) { return Box{centre, centre}.grown(radius); }
    static Box of(std::span<const Vec> points);
    bool empty() const { return low.x > high.x; }
    Vec middle() const { return mix(low, high, 0.5F); }
    Vec size() const { return high - low; }
    Box grown(float by) const { return {low - Vec{by, by}, high + Vec{by, by}}; }
    Box within(const Box& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
                {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
    }
    void add(Vec point);
    bool meets(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    bool holds(Vec point) const { return meets({point, point}); }
    std::vector<Vec> corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
};

/// A polygon, wound clockwise on the screen, and the triangles that fill it.
struct Shape {
    Shape() = default;
    explicit Shape(std::vector<Vec> outline);

    bool holds(Vec point) const;
    Vec after(std::size_t corner) const { return points[(corner + 1) % points.size()]; }

    std::vector<Vec> points;
    std::vector<int> triangles;
    Box box;
};

/// Returns whether two convex polygons overlap.
bool overlap(std::span<const Vec> a, std::span<const Vec> b);

/// Hashes its arguments to a number from 0 to 1, for repeatable randomness.
float chance(std::int64_t a, std::int64_t b = 0, std::int64_t salt = 0);
/// Returns value noise from 0 to 1, which varies smoothly over about one unit.
float noise(Vec point, std::int64_t salt);

/// Calls `visit(column, row)` for each cell of a grid of size `side` that overlaps the box.
void each_square(const Box& box, float side, const auto& visit) {
    const auto square = [side](float metres) { return static_cast<std::int64_t>(std::floor(metres / side)); };
    for (std::int64_t row = square(box.low.y); row <= square(box.high.y); ++row) {
        for (std::int64_t column = square(box.low.x); column <= square(box.high.x); ++column) {
            visit(column, row);
        }
    }
}

inline Vec corner_of(std::int64_t column, std::int64_t row, float side) {
    return Vec{static_cast<float>(column), static_cast<float>(row)} * side;
}

/// Calls `visit(point, chance)` for one jittered point in each grid cell. The points do not move with the box.
void scatter(const Box& box, float side, std::int64_t salt, const auto& visit) {
    each_square(box, side, [&](std::int64_t column, std::int64_t row) {
        const Vec within{chance(column, row, salt), chance(column, row, salt + 1)};
        visit(corner_of(column, row, side) + within * side, chance(column, row, salt + 2));
    });
}

} // namespace populace::viewer

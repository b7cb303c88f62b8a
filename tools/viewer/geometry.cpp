// Triangulation, overlap tests and hashing.
#include "viewer/geometry.hpp"

#include <numeric>

namespace populace::viewer {
namespace {

/// Returns a cross product that is positive if the path `a`, `b`, `c` turns clockwise on the screen.
float bend(Vec a, Vec b, Vec c) { return dot(right_of(b - a), c - a); }

/// Triangulates by ear clipping. Part of a self-intersecting polygon may stay unfilled.
std::vector<int> triangulate(const std::vector<Vec>& points) {
    std::vector<std::size_t> left(points.size());
    std::iota(left.begin(), left.end(), 0U);
    std::vector<int> triangles;
    for (std::size_t at = 0, misses = 0; left.size() > 2 && misses < left.size(); ++at, ++misses) {
        at %= left.size();
        const std::size_t before = left[(at + left.size() - 1) % left.size()];
        const std::size_t after = left[(at + 1) % left.size()];
        const Vec a = points[before];
        const Vec b = points[left[at]];
        const Vec c = points[after];
        const auto intrudes = [&](std::size_t other) {
            const Vec p = points[other];
            return p != a && p != b && p != c && bend(a, b, p) >= 0 && bend(b, c, p) >= 0 && bend(c, a, p) >= 0;
        };
        if (bend(a, b, c) == 0 || (bend(a, b, c) > 0 && std::ranges::none_of(left, intrudes))) {
            triangles.insert(triangles.end(),
                             {static_cast<int>(before), static_cast<int>(left[at]), static_cast<int>(after)});
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
            misses = 0;
        }
    }
    return triangles;
}

bool has_side_apart_from(std::span<const Vec> own, std::span<const Vec> other) {
    for (std::size_t i = 0; i < own.size(); ++i) {
        const Vec across = right_of(own[(i + 1) % own.size()] - own[i]);
        const auto reach = [&](Vec point) { return dot(point - own[i], across); };
        const auto [own_least, own_most] = std::ranges::minmax(own, {}, reach);
        const auto [least, most] = std::ranges::minmax(other, {}, reach);
        if (reach(most) < reach(own_least) || reach(least) > reach(own_most)) {
            return true;
        }
    }
    return false;
}

} // namespace

Vec nearest_on(Vec point, Vec a, Vec b) {
    return mix(a, b, std::clamp(dot(point - a, b - a) / std::max(dot(b - a, b - a), 1e-9F), 0.0F, 1.0F));
}

Box Box::of(std::span<const Vec> points) {
    Box box;
    for (const Vec point : points) {
        box.add(point);
    }
    return box;
}

void Box::add(Vec point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
}

Shape::Shape(std::vector<Vec> outline) : points(std::move(outline)), box(Box::of(points)) {
    float area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        area += bend(points[0], points[i], after(i));
    }
    if (area < 0) {
        std::ranges::reverse(points);
    }
    triangles = triangulate(points);
}

bool Shape::holds(Vec point) const {
    bool inside = false;
    for (std::size_t i = 0; i < points.size() && box.holds(point); ++i) {
        const Vec a = points[i];
        const Vec b = after(i);
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + ((b.x - a.x) * (point.y - a.y) / (b.y - a.y))) {
            inside = !inside;
        }
    }
    return inside;
}

bool overlap(std::span<const Vec> a, std::span<const Vec> b) {
    return !has_side_apart_from(a, b) && !has_side_apart_from(b, a);
}

float chance(std::int64_t a, std::int64_t b, std::int64_t salt) {
    std::uint64_t bits = 0;
    for (const std::int64_t part : {a, b, salt}) {
        bits = (bits + static_cast<std::uint64_t>(part) + 1) * 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 31U)) * 0xBF58476D1CE4E5B9U;
    }
    return static_cast<float>(bits >> 40U) / (1U << 24U);
}

float noise(Vec point, std::int64_t salt) {
    const auto column = static_cast<std::int64_t>(std::floor(point.x));
    const auto row = static_cast<std::int64_t>(std::floor(point.y));
    const Vec within = point - corner_of(column, row, 1);
    const auto eased = [](float share) { return share * share * (3 - (2 * share)); };
    const auto along = [&](std::int64_t y) {
        return std::lerp(chance(column, y, salt), chance(column + 1, y, salt), eased(within.x));
    };
    return std::lerp(along(row), along(row + 1), eased(within.y));
}

} // namespace populace::viewer

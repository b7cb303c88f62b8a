// Hulls, clipping and nearest points, all as seen from above.
#include "import/level/geometry.hpp"

#include <fmt/core.h>
#include <utility>

namespace populace::tools::level {

Box box_of(std::span<const Vec> points) {
    Box box;
    std::ranges::for_each(points, [&box](Vec point) { box.add(point); });
    return box;
}

std::vector<Vec> hull_of(std::vector<Vec> points) {
    std::ranges::sort(points);
    std::vector<Vec> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t first = hull.size();
        for (const Vec point : points) {
            while (hull.size() >= first + 2 && leftness(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

bool holds(std::span<const Vec> outline, Vec point) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (leftness(outline[i], outline[(i + 1) % outline.size()], point) < 0) {
            return false;
        }
    }
    return outline.size() > 2;
}

Vec nearest_between(Vec a, Vec b, Vec point) {
    const Vec line = b - a;
    const double along = ((point.x - a.x) * line.x) + ((point.y - a.y) * line.y);
    return a + (line * std::clamp(along / std::max((line.x * line.x) + (line.y * line.y), 1e-12), 0.0, 1.0));
}

Vec nearest_on_sides(std::span<const Vec> outline, Vec point) {
    Vec nearest = outline.front();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec each = nearest_between(outline[i], outline[(i + 1) % outline.size()], point);
        nearest = flat_length_of(each - point) < flat_length_of(nearest - point) ? each : nearest;
    }
    return nearest;
}

std::optional<double> height_in(const Corners& triangle, Vec point) {
    const auto& [a, b, c] = triangle;
    const double whole = leftness(a, b, c);
    if (std::abs(whole) < 1e-9) {
        return std::nullopt;
    }
    const double of_b = leftness(c, a, point) / whole;
    const double of_c = leftness(a, b, point) / whole;
    constexpr double seam = 1e-3;
    return of_b >= -seam && of_c >= -seam && of_b + of_c <= 1 + seam
               ? std::optional(a.z + (of_b * (b.z - a.z)) + (of_c * (c.z - a.z)))
               : std::nullopt;
}

std::vector<Vec> clipped(std::vector<Vec> outline, const Box& box) {
    const auto keep = [&outline](double Vec::*axis, double limit, double sign) {
        const auto within = [&](Vec point) { return (point.*axis - limit) * sign; };
        if (std::ranges::all_of(outline, [&](Vec point) { return within(point) >= 0; })) {
            return;
        }
        const std::vector<Vec> whole = std::exchange(outline, {});
        for (std::size_t i = 0; i < whole.size(); ++i) {
            const Vec a = whole[i];
            const Vec b = whole[(i + 1) % whole.size()];
            if (within(a) >= 0) {
                outline.push_back(a);
            }
            if ((within(a) >= 0) != (within(b) >= 0)) {
                outline.push_back(a + ((b - a) * (within(a) / (within(a) - within(b)))));
            }
        }
    };
    for (double Vec::*const axis : {&Vec::x, &Vec::y}) {
        keep(axis, box.low.*axis, 1);
        keep(axis, box.high.*axis, -1);
    }
    return outline;
}

Vec rounded(Vec point) {
    const auto tidy = [](double metres) { return (std::round(metres * 1000) / 1000) + 0.0; };
    return {tidy(point.x), tidy(point.y), tidy(point.z)};
}

std::string point_text(Vec point) {
    point = rounded(point);
    return fmt::format("[{}, {}, {}]", point.x, point.y, point.z);
}

} // namespace populace::tools::level

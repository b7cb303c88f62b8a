// Splits outlines into convex parts by clipping ears, and cuts one convex outline out of another along its sides.

#include "map/outline.hpp"

namespace populace::inline map {
namespace {

/// Square metres. A part that is smaller than this is only an effect of rounding.
constexpr double least_area = 1e-5;

bool is_convex(const Outline& outline) {
    // A corner may lie up to a millimetre inside the line between its neighbours.
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Point before = outline[i];
        const Point after = outline[(i + 2) % outline.size()];
        if (leftness(before, outline[(i + 1) % outline.size()], after) < -1e-3 * norm(after - before)) {
            return false;
        }
    }
    return true;
}

/// Returns whether the corner after `first` can be cut off without cutting into the rest of the outline.
bool is_ear(const Outline& outline, std::size_t first) {
    const Point a = outline[first];
    const Point b = outline[(first + 1) % outline.size()];
    const Point c = outline[(first + 2) % outline.size()];
    const auto is_inside = [&](Point point) {
        return point != a && point != b && point != c && leftness(a, b, point) >= 0 && leftness(b, c, point) >= 0 &&
               leftness(c, a, point) >= 0;
    };
    return leftness(a, b, c) > 0 && std::ranges::none_of(outline, is_inside);
}

/// Drops each point that lies within a millimetre of the one before it, as seen from above. The direction of a shorter
/// side is only an effect of rounding, and its line might cut through the outline.
void drop_repeats(Outline& outline) {
    const auto is_same = [](Point a, Point b) { return dot(a - b, a - b) < 1e-6F; };
    std::size_t kept = 0;
    for (const Point point : outline) {
        if (kept == 0 || !is_same(outline[kept - 1], point)) {
            outline[kept++] = point;
        }
    }
    outline.resize(kept > 1 && is_same(outline.front(), outline[kept - 1]) ? kept - 1 : kept);
}

/// Returns the part of a convex outline that is to the left of the line from `a` to `b`, or nothing if it has no area.
Outline left_part(const Outline& outline, Point a, Point b) {
    Outline part;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Point next = outline[(i + 1) % outline.size()];
        const double here = leftness(a, b, outline[i]);
        const double there = leftness(a, b, next);
        if (here >= 0) {
            part.push_back(outline[i]);
        }
        if (here * there < 0) {
            part.push_back(blend(outline[i], next, here / (here - there)));
        }
    }
    drop_repeats(part);
    return signed_area(part) > least_area ? part : Outline{};
}

} // namespace

double signed_area(std::span<const Point> outline) {
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        twice += leftness(outline[0], outline[i - 1], outline[i]);
    }
    return twice / 2;
}

bool crosses_itself(std::span<const Point> outline) {
    for (std::size_t i = 2; i < outline.size(); ++i) {
        for (std::size_t j = 0; j + 1 < i; ++j) {
            if (segments_cross(outline[i], outline[(i + 1) % outline.size()], outline[j], outline[j + 1])) {
                return true;
            }
        }
    }
    return false;
}

Bounds bounds_of(std::span<const Point> points) {
    Bounds box = no_bounds;
    for (const Point point : points) {
        box = joined(box, bounds_at(point));
    }
    return box;
}

std::vector<Outline> convex_parts(Outline outline) {
    drop_repeats(outline);
    if (signed_area(outline) < 0) {
        std::ranges::reverse(outline);
    }
    std::vector<Outline> parts;
    // The search for an ear goes on from the last one, and gives up after a whole round without any.
    for (std::size_t first = 0, tried = 0; outline.size() > 3 && tried < outline.size(); ++first) {
        first %= outline.size();
        if (tried == 0 && is_convex(outline)) {
            break;
        }
        const std::size_t tip = (first + 1) % outline.size();
        ++tried;
        if (is_ear(outline, first)) {
            parts.push_back({outline[first], outline[tip], outline[(tip + 1) % outline.size()]});
            outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(tip));
            tried = 0;
        }
    }
    if (is_convex(outline)) {
        parts.push_back(std::move(outline));
    }
    std::erase_if(parts, [](const Outline& part) { return signed_area(part) <= least_area; });
    return parts;
}

bool share_area(const Outline& a, const Outline& b) {
    Outline common = a;
    for (std::size_t i = 0; i < b.size() && !common.empty(); ++i) {
        common = left_part(common, b[i], b[(i + 1) % b.size()]);
    }
    return !common.empty();
}

Outline subtract(const Outline& whole, const Outline& hole, std::vector<Outline>& rest) {
    if (!overlap(bounds_of(whole), bounds_of(hole)) || !share_area(whole, hole)) {
        rest.push_back(whole);
        return {};
    }
    Outline inside = whole;
    for (std::size_t i = 0; i < hole.size(); ++i) {
        const Point next = hole[(i + 1) % hole.size()];
        if (Outline outside = left_part(inside, next, hole[i]); !outside.empty()) {
            rest.push_back(std::move(outside));
        }
        inside = left_part(inside, hole[i], next);
    }
    return inside;
}

} // namespace populace::inline map

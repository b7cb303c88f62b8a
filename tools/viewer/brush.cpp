// Turns shapes into triangles, culling and clipping them to the view.
#include "viewer/brush.hpp"

namespace populace::viewer {
namespace {

std::uint8_t byte_of(float part) { return static_cast<std::uint8_t>(std::clamp(part, 0.0F, 1.0F) * 255); }

/// Clips a convex polygon to the box.
std::vector<Vec> clipped(std::vector<Vec> points, const Box& box) {
    for (const Vec inward : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
        const Vec edge = inward.x + inward.y > 0 ? box.low : box.high;
        std::vector<Vec> kept;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec next = points[(i + 1) % points.size()];
            const float depth = dot(points[i] - edge, inward);
            const float next_depth = dot(next - edge, inward);
            if (depth >= 0) {
                kept.push_back(points[i]);
            }
            if ((depth >= 0) != (next_depth >= 0)) {
                kept.push_back(mix(points[i], next, depth / (depth - next_depth)));
            }
        }
        points = std::move(kept);
    }
    return points;
}

} // namespace

int Brush::add(Vec at, Colour colour) {
    mesh_->vertices.push_back(
        {camera_->to_screen(at), {byte_of(colour.r), byte_of(colour.g), byte_of(colour.b), byte_of(colour.a)}});
    return static_cast<int>(mesh_->vertices.size()) - 1;
}

void Brush::triangle(Vec a, Vec b, Vec c, Colour colour) {
    const Box box = Box::of(std::array{a, b, c});
    if (!box.meets(view_)) {
        return;
    }
    if (box.size().x + box.size().y < 500 * point()) {
        const int first = add(a, colour);
        add(b, colour);
        join(first, first + 1, add(c, colour));
        return;
    }
    // Clip a large triangle, since a software renderer scans its whole bounding box with 32-bit arithmetic.
    const std::vector<Vec> points = clipped({a, b, c}, view_.grown(point()));
    const auto first = static_cast<int>(mesh_->vertices.size());
    for (const Vec each : points) {
        if (const int last = add(each, colour); last >= first + 2) {
            join(first, last - 1, last);
        }
    }
}

void Brush::quad(Vec a, Vec b, Vec c, Vec d, Colour colour) {
    triangle(a, b, c, colour);
    triangle(a, c, d, colour);
}

void Brush::fringe(Vec a, Vec b, Vec c, Vec d, Colour colour) {
    if (!Box::of(std::array{a, b, c, d}).meets(view_)) {
        return;
    }
    const int first = add(a, colour);
    add(b, colour);
    join(first, first + 1, add(c, colour.faded(0)));
    join(first, first + 2, add(d, colour.faded(0)));
}

void Brush::box(const Box& box, const std::array<Colour, 4>& colours) {
    if (!box.meets(view_)) {
        return;
    }
    const int first = add(box.low, colours[0]);
    add({box.high.x, box.low.y}, colours[1]);
    add(box.high, colours[2]);
    add({box.low.x, box.high.y}, colours[3]);
    // Snap the corners: SDL's software renderer rounds a rectangle's position and size separately, leaving seams.
    for (Mesh::Vertex& corner : std::span(mesh_->vertices).last(4)) {
        corner.at = {std::round(corner.at.x), std::round(corner.at.y)};
    }
    join(first, first + 1, first + 2);
    join(first, first + 2, first + 3);
}

void Brush::fill(const Shape& shape, Colour colour, Vec offset) {
    const auto corner = [&](std::size_t i) {
        return shape.points[static_cast<std::size_t>(shape.triangles[i])] + offset;
    };
    for (std::size_t i = 0; i < shape.triangles.size(); i += 3) {
        triangle(corner(i), corner(i + 1), corner(i + 2), colour);
    }
}

void Brush::line(Vec from, Vec to, float width, Colour colour) {
    const Vec side = right_of(unit(to - from)) * (std::max(width, point() / 2) / 2);
    quad(from - side, to - side, to + side, from + side, colour);
}

void Brush::stroke(Vec from, Vec to, float width, Colour colour) {
    line(from, to, width, colour);
    if (width > 2 * point()) {
        disc(from, width / 2, colour);
        disc(to, width / 2, colour);
    }
}

void Brush::outline(std::span<const Vec> points, float width, Colour colour, Vec offset) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        stroke(points[i] + offset, points[(i + 1) % points.size()] + offset, width, colour);
    }
}

int Brush::sides_for(float radius) const {
    return static_cast<int>(std::clamp(4.5F * std::sqrt(radius / point()), 5.0F, 96.0F));
}

void Brush::fan(Vec centre, float radius, float squash, Colour middle, Colour rim) {
    if (!Box::round(centre, radius).meets(view_)) {
        return;
    }
    const int sides = sides_for(radius);
    const int first = add(centre, middle);
    for (int i = 0; i < sides; ++i) {
        const Vec out = toward(2 * pi * static_cast<float>(i) / static_cast<float>(sides)) * radius;
        join(first, add(centre + Vec{out.x, out.y * squash}, rim), first + 1 + ((i + 1) % sides));
    }
}

void Brush::disc(Vec centre, float radius, Colour colour, float squash) { fan(centre, radius, squash, colour, colour); }

void Brush::glow(Vec centre, float radius, Colour colour) {
    // Two overlapping gradients give a softer falloff than one.
    fan(centre, radius, 1, colour.faded(0.45F), colour.faded(0));
    fan(centre, radius * 0.6F, 1, colour.faded(0.55F), colour.faded(0));
}

void Brush::ring(Vec centre, float radius, float width, Colour colour, float squash) {
    const int sides = sides_for(radius);
    const auto at = [&](int side, float out) {
        const Vec off = toward(2 * pi * static_cast<float>(side) / static_cast<float>(sides)) * (radius + out);
        return centre + Vec{off.x, off.y * squash};
    };
    for (int i = 0; i < sides; ++i) {
        quad(at(i, -width / 2), at(i, width / 2), at(i + 1, width / 2), at(i + 1, -width / 2), colour);
    }
}

} // namespace populace::viewer

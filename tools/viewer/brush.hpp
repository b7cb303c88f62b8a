// The viewer's 2D drawing primitives, which all become coloured triangles.
#pragma once

#include "viewer/camera.hpp"
#include "viewer/colour.hpp"

#include <array>

namespace populace::viewer {

/// Coloured triangles in screen space, in drawing order.
struct Mesh {
    struct Vertex {
        Vec at;
        std::array<std::uint8_t, 4> colour;
    };
    std::vector<Vertex> vertices;
    std::vector<int> indices;
};

/// Adds shapes to a mesh. Positions and sizes are in the chart's metres.
class Brush {
public:
    Brush(Mesh& mesh, const Camera& camera) : mesh_(&mesh), camera_(&camera), view_(camera.view()) {}

    /// Returns the size of one screen point in metres.
    float point() const { return 1 / camera_->scale(); }

    void triangle(Vec a, Vec b, Vec c, Colour colour);
    void quad(Vec a, Vec b, Vec c, Vec d, Colour colour);
    /// Draws a gradient. `colours` has one for each corner, clockwise from `box.low`.
    void box(const Box& box, const std::array<Colour, 4>& colours);
    void box(const Box& box, Colour colour) { this->box(box, {colour, colour, colour, colour}); }
    /// Draws a band that has the colour along the edge from `a` to `b`, and fades to transparent at `c` and `d`.
    void fringe(Vec a, Vec b, Vec c, Vec d, Colour colour);
    void fill(const Shape& shape, Colour colour, Vec offset = {});
    /// Draws a line, at least half a screen point wide.
    void line(Vec from, Vec to, float width, Colour colour);
    /// Draws a line with round ends. Use an opaque colour, since the ends overlap the line.
    void stroke(Vec from, Vec to, float width, Colour colour);
    void outline(std::span<const Vec> points, float width, Colour colour, Vec offset = {});
    void disc(Vec centre, float radius, Colour colour, float squash = 1);
    void ring(Vec centre, float radius, float width, Colour colour, float squash = 1);
    /// Draws a disc that fades to transparent at its radius.
    void glow(Vec centre, float radius, Colour colour);

private:
    int add(Vec at, Colour colour);
    void join(int a, int b, int c) { mesh_->indices.insert(mesh_->indices.end(), {a, b, c}); }
    void fan(Vec centre, float radius, float squash, Colour middle, Colour rim);
    int sides_for(float radius) const;

    Mesh* mesh_;
    const Camera* camera_;
    Box view_;
};

} // namespace populace::viewer

#pragma once

#include "viewer/camera.hpp"
#include "viewer/colour.hpp"

#include <array>

namespace populace::viewer {

/// Coloured triangles on the screen, in the order in which they are painted.
struct Mesh {
    struct Vertex {
        Vec at;
        std::array<std::uint8_t, 4> colour;
    };
    std::vector<Vertex> vertices;
    std::vector<int> indices;
};

/// Paints into a mesh, in the chart's metres.
class Brush {
public:
    Brush(Mesh& mesh, const Camera& camera) : mesh_(&mesh), camera_(&camera), view_(camera.view()) {}

    /// Metres for each point of the screen.
    float point() const { return 1 / camera_->scale(); }

    void triangle(Vec a, Vec b, Vec c, Colour colour);
    void quad(Vec a, Vec b, Vec c, Vec d, Colour colour);
    /// The colours are those of the corners, clockwise from the low one.
    void box(const Box& box, const std::array<Colour, 4>& colours);
    void box(const Box& box, Colour colour) { this->box(box, {colour, colour, colour, colour}); }
    void fill(const Shape& shape, Colour colour, Vec offset = {});
    /// It is at least half a point wide.
    void line(Vec from, Vec to, float width, Colour colour);
    /// With round ends. For opaque colours.
    void stroke(Vec from, Vec to, float width, Colour colour);
    void outline(std::span<const Vec> points, float width, Colour colour, Vec offset = {});
    void disc(Vec centre, float radius, Colour colour, float squash = 1);
    void ring(Vec centre, float radius, float width, Colour colour, float squash = 1);
    /// It fades to nothing at the radius.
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

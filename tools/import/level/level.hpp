// A level as its file has it: named nodes, and their triangles.
#pragma once

#include "common/files.hpp"
#include "import/level/geometry.hpp"
#include "import/shared/new_places.hpp"

#include <set>

namespace populace::tools::level {

constexpr std::size_t most_triangles = 400'000;

/// A node of a glTF scene, or an object or group of an OBJ file. A parent comes before its children.
struct Node {
    std::string name;
    std::optional<std::size_t> parent{};
    Vec position{};
    std::optional<double> facing{}; ///< Degrees from +x toward +y.
    Properties extras{};
    Box box{}; ///< Round its triangles and those of its children.
};

struct Triangle {
    Corners corners; ///< Anticlockwise as seen from its front.
    std::uint32_t node = 0;
};

struct Level {
    std::string file;
    double unit = 1; ///< The metres in one of the file's units.
    std::vector<Node> nodes{};
    std::vector<Triangle> triangles{};
    std::string credit{};
    std::set<std::string> passed_over{}; ///< What the file has that could have changed the ground, and was not read.

    /// Throws a Failure that names the file.
    [[noreturn]] void fail(std::string_view message) const;
    /// Turns a point of the file, which has y up, into metres with z up.
    Vec point_of(Vec point) const { return Vec{point.x, -point.z, point.y} * unit; }
    /// Adds a triangle of the last node, in the file's own axes and units.
    void add_triangle(const Corners& corners);
    /// Returns how the summary names the node.
    std::string title_of(std::size_t node) const;
};

/// Throws Failure if the file is malformed, has no triangles or is past a limit.
Level read_level(const File& file, double unit);
bool looks_like_gltf(std::string_view bytes);
bool looks_like_obj(std::string_view bytes);

// These two add the file's nodes and triangles to the level.
void read_obj(const File& file, Level& level);
void read_gltf(const File& file, Level& level);

} // namespace populace::tools::level

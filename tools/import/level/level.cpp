// Chooses the reader for a level, and checks what both readers give.
#include "import/level/level.hpp"

#include "common/failure.hpp"
#include "import/shared/words.hpp"

#include <fmt/core.h>

namespace populace::tools::level {

void Level::fail(std::string_view message) const { throw Failure(fmt::format("{}: {}", file, message)); }

std::string Level::title_of(std::size_t node) const {
    return nodes[node].name.empty() ? "a node without a name" : shown(nodes[node].name);
}

void Level::add_triangle(const Corners& corners) {
    if (triangles.size() == most_triangles) {
        fail(fmt::format("a level has at most {} triangles; export only its collision meshes, or a part of it",
                         most_triangles));
    }
    Triangle& triangle = triangles.emplace_back(Triangle{{}, static_cast<std::uint32_t>(nodes.size() - 1)});
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec point = point_of(corners.at(i));
        if (!std::isfinite(point.x + point.y + point.z)) {
            fail(fmt::format("a vertex of {} is not a number; mend that mesh or its transform",
                             title_of(nodes.size() - 1)));
        }
        nodes.back().box.add(triangle.corners.at(i) = rounded(point));
    }
}

Level read_level(const File& file, double unit) {
    Level level{file.name, unit};
    const std::string name = small_letters(file.name);
    if (trimmed(file.bytes).empty()) {
        level.fail("this file is empty; export the level again");
    }
    const bool is_gltf = looks_like_gltf(file.bytes) || (!looks_like_obj(file.bytes) && !name.ends_with(".obj"));
    is_gltf ? read_gltf(file, level) : read_obj(file, level);
    if (level.triangles.empty()) {
        level.fail("this level has no triangles; export it with its meshes");
    }
    for (auto node = level.nodes.rbegin(); node != level.nodes.rend(); ++node) {
        if (node->parent) {
            level.nodes[*node->parent].box.add(node->box);
        }
    }
    return level;
}

} // namespace populace::tools::level

// Walks the nodes of a glTF scene, and puts their triangles where their transforms say.
#include "import/level/gltf_file.hpp"
#include "import/shared/words.hpp"

#include <fmt/core.h>
#include <numbers>
#include <numeric>
#include <utility>

namespace populace::tools::level {
namespace {

/// An affine transform: where it takes each of the three axes, and the origin.
struct Transform {
    std::array<Vec, 3> axes{Vec{1, 0, 0}, Vec{0, 1, 0}, Vec{0, 0, 1}};
    Vec origin{};

    Vec turned(Vec way) const { return (axes[0] * way.x) + (axes[1] * way.y) + (axes[2] * way.z); }
    Vec operator()(Vec point) const { return origin + turned(point); }
    Transform operator()(const Transform& inner) const {
        return {{turned(inner.axes[0]), turned(inner.axes[1]), turned(inner.axes[2])}, (*this)(inner.origin)};
    }
    bool mirrors() const {
        return (axes[0].z * leftness({}, axes[1], axes[2])) + (axes[1].z * leftness({}, axes[2], axes[0])) +
                   (axes[2].z * leftness({}, axes[0], axes[1])) <
               0;
    }
};

using Numbers = std::span<const double>;

Vec vec_of(Numbers numbers) { return {numbers[0], numbers[1], numbers[2]}; }

/// Each of the three parts may be empty. The rotation is a quaternion.
Transform transform_of(Numbers translation, Numbers rotation, Numbers scale) {
    Transform transform;
    if (rotation.size() == 4) {
        const auto [x, y, z] = vec_of(rotation);
        const double w = rotation[3];
        transform.axes = {Vec{1 - (2 * (y * y + z * z)), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                          Vec{2 * (x * y - z * w), 1 - (2 * (x * x + z * z)), 2 * (y * z + x * w)},
                          Vec{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - (2 * (x * x + y * y))}};
    }
    for (std::size_t axis = 0; axis < 3 && scale.size() == 3; ++axis) {
        transform.axes.at(axis) = transform.axes.at(axis) * scale[axis];
    }
    transform.origin = translation.size() == 3 ? vec_of(translation) : Vec{};
    return transform;
}

Transform transform_of(const tinygltf::Node& node) {
    const Numbers matrix = node.matrix;
    return matrix.size() == 16 ? Transform{{vec_of(matrix), vec_of(matrix.subspan(4)), vec_of(matrix.subspan(8))},
                                           vec_of(matrix.subspan(12))}
                               : transform_of(node.translation, node.rotation, node.scale);
}

/// Returns a number, a boolean or a text as a property, and a list as its entries with commas between them.
Property property_of(const tinygltf::Value& value) {
    if (value.IsBool()) {
        return {Property::Type::boolean, value.Get<bool>() ? "true" : "false"};
    }
    if (value.IsNumber()) {
        return {Property::Type::number, fmt::format("{}", value.GetNumberAsDouble())};
    }
    Property text{Property::Type::text, value.IsString() ? value.Get<std::string>() : ""};
    for (std::size_t i = 0; i < value.ArrayLen(); ++i) {
        text.value += (i > 0 ? ", " : "") + property_of(value.Get(static_cast<int>(i))).value;
    }
    return text;
}

/// Adds the members of an object, with those of an inner one as `outer.inner`. Those of `populace` count as its own.
void add_extras(const tinygltf::Value& object, const std::string& prefix, Properties& extras) {
    for (const std::string& key : object.Keys()) {
        if (const tinygltf::Value& value = object.Get(key); value.IsObject()) {
            add_extras(value, key == "populace" ? prefix : prefix + key + ".", extras);
        } else {
            extras[prefix + key] = property_of(value);
        }
    }
}

class SceneReader {
public:
    SceneReader(const tinygltf::Model& model, Level& level)
        : model_(model), level_(level), visited_(model.nodes.size()) {}

    void add_node(int index, std::optional<std::size_t> parent, const Transform& outer, std::size_t depth) {
        const tinygltf::Node& source = entry_at(model_.nodes, index, "node", level_);
        if (visited_[static_cast<std::size_t>(index)] || depth > 256) {
            level_.fail(fmt::format(
                "node {} is within itself, has two parents or is over 256 deep; export the level again", index));
        }
        visited_[static_cast<std::size_t>(index)] = true;
        const Transform transform = outer(transform_of(source));
        const std::size_t row = level_.nodes.size();
        Node& node = level_.nodes.emplace_back(Node{source.name, parent, level_.point_of(transform.origin)});
        if (!std::isfinite(length_of(node.position))) {
            level_.fail(fmt::format("the position of {} is not a number; mend its transform", level_.title_of(row)));
        }
        // In glTF, the front of a thing is toward +z.
        if (const Vec front = level_.point_of(transform.axes[2]); flat_length_of(front) > std::abs(front.z)) {
            node.facing = std::fmod(std::round(std::atan2(front.y, front.x) * 180 / std::numbers::pi) + 360, 360);
        }
        add_extras(source.extras, "", node.extras);
        if (source.mesh >= 0 && source.skin >= 0) {
            level_.passed_over.insert(fmt::format("the mesh of {}, which is skinned", level_.title_of(row)));
        } else if (source.mesh >= 0) {
            for (const Transform& instance : instances_of(source)) {
                add_mesh(entry_at(model_.meshes, source.mesh, "mesh", level_), transform(instance));
            }
        }
        for (const int child : source.children) {
            add_node(child, row, transform, depth + 1);
        }
    }

private:
    /// Returns the copies that EXT_mesh_gpu_instancing makes of the node's mesh, or else just the one.
    std::vector<Transform> instances_of(const tinygltf::Node& node) {
        const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
        if (extension == node.extensions.end() || !extension->second.Has("attributes")) {
            return {Transform{}};
        }
        const tinygltf::Value& attributes = extension->second.Get("attributes");
        const auto read = [&](const char* key, std::size_t width) {
            return attributes.Has(key) ? numbers(attributes.Get(key).GetNumberAsInt(), width) : Numbers{};
        };
        std::array parts{read("TRANSLATION", 3), read("ROTATION", 4), read("SCALE", 3)};
        const auto take = [](Numbers& rest, std::size_t width) {
            width = std::min(width, rest.size());
            return std::exchange(rest, rest.subspan(width)).first(width);
        };
        std::vector<Transform> instances;
        while (!std::ranges::all_of(parts, &Numbers::empty)) {
            instances.push_back(transform_of(take(parts[0], 3), take(parts[1], 4), take(parts[2], 3)));
            spend(1);
        }
        return instances;
    }

    /// Counts work that yields no triangle, of which a small file could otherwise ask any amount.
    void spend(std::size_t steps) {
        if (spent_ += steps; spent_ > 100 * most_triangles) {
            level_.fail("this level has too many vertices or copies of meshes; export only its collision meshes, or a "
                        "part of it");
        }
    }

    Numbers numbers(int accessor, std::size_t width) {
        const auto [known, fresh] = accessors_.try_emplace({accessor, width});
        if (fresh) {
            known->second = numbers_of(model_, accessor, width, level_);
            spend(known->second.size());
        }
        return known->second;
    }

    void add_mesh(const tinygltf::Mesh& mesh, const Transform& transform) {
        spend(mesh.primitives.size());
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            const auto position = primitive.attributes.find("POSITION");
            if (primitive.mode >= TINYGLTF_MODE_TRIANGLES && position != primitive.attributes.end()) {
                add_primitive(primitive, numbers(position->second, 3), transform);
            }
        }
    }

    void add_primitive(const tinygltf::Primitive& primitive, Numbers positions, const Transform& transform) {
        const Numbers indices = primitive.indices >= 0 ? numbers(primitive.indices, 1) : Numbers{};
        const std::size_t vertices = positions.size() / 3;
        const auto corner = [&](std::size_t i) {
            const double index = primitive.indices >= 0 ? indices[i] : static_cast<double>(i);
            if (index >= 0 && index < static_cast<double>(vertices)) {
                return transform(vec_of(positions.subspan(3 * static_cast<std::size_t>(index))));
            }
            level_.fail(fmt::format("a triangle of {} names vertex {}, but its mesh has {}; export the level again",
                                    level_.title_of(level_.nodes.size() - 1), index, vertices));
        };
        const std::size_t count = primitive.indices >= 0 ? indices.size() : vertices;
        for (std::size_t i = 2; i < count; i += primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
            Corners corners{corner(primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2), corner(i - 1), corner(i)};
            if (transform.mirrors() != (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1)) {
                std::swap(corners[0], corners[1]);
            }
            level_.add_triangle(corners);
        }
    }

    const tinygltf::Model& model_;
    Level& level_;
    std::vector<bool> visited_;
    std::map<std::pair<int, std::size_t>, std::vector<double>> accessors_;
    std::size_t spent_ = 0;
};

/// Returns the nodes of the default scene. A file without scenes gives all the nodes that have no parent.
std::vector<int> roots_of(const tinygltf::Model& model, Level& level) {
    if (model.scenes.size() > 1) {
        level.passed_over.insert(fmt::format("all of its {} scenes but the default one", model.scenes.size()));
    }
    if (!model.scenes.empty()) {
        return entry_at(model.scenes, std::max(model.defaultScene, 0), "scene", level).nodes;
    }
    std::set<int> children;
    for (const tinygltf::Node& node : model.nodes) {
        children.insert(node.children.begin(), node.children.end());
    }
    std::vector<int> roots(model.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::erase_if(roots, [&children](int node) { return children.contains(node); });
    return roots;
}

} // namespace

void read_gltf(const File& file, Level& level) {
    const tinygltf::Model model = load_gltf(file, level);
    level.credit = trimmed(model.asset.copyright);
    SceneReader reader(model, level);
    for (const int root : roots_of(model, level)) {
        reader.add_node(root, std::nullopt, {}, 0);
    }
}

} // namespace populace::tools::level

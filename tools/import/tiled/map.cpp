// Builds a Map from a document's layers, objects, tilesets and templates.
#include "import/tiled/map.hpp"

#include "import/tiled/layer_data.hpp"
#include "import/tiled/references.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace populace::tools::tiled {
namespace {

constexpr std::int64_t most_tiles = 32'000'000;
constexpr std::size_t most_objects = 200'000;
/// Objects copy the points and properties of their templates and tiles, so a small file could otherwise fill the
/// memory.
constexpr std::size_t most_object_mib = 256;
constexpr std::int64_t furthest_tile = 1'000'000'000;
constexpr std::uint32_t id_bits = 0x0FFF'FFFF;

Property property_of(const Node& node) {
    const std::string type = small_letters(node.word("type"));
    const std::string* given = node.find("value");
    const std::string& value = given != nullptr ? *given : node.text;
    if (type == "bool") {
        const std::string word = small_letters(std::string(trimmed(value)));
        if (word != "true" && word != "false" && word != "1" && word != "0") {
            node.fail(fmt::format("the property {} is {}; give true or false", shown(node.word("name")), shown(value)));
        }
        return {Property::Type::boolean, word == "true" || word == "1" ? "true" : "false"};
    }
    const std::optional<double> number = number_in(value);
    if (number && (type == "int" || type == "float" || type == "object")) {
        return {Property::Type::number, fmt::format("{}", *number)};
    }
    return {Property::Type::text, value};
}

void add_properties(const Node& owner, const std::string& prefix, Properties& into) {
    constexpr std::size_t longest_name = 1000;
    const Node* list = owner.child("properties");
    if (list == nullptr) {
        return;
    }
    for (const Node& node : list->children) {
        const std::string name = (prefix + node.word("name")).substr(0, longest_name);
        if (node.child("properties") != nullptr || node.word("type") == "class") {
            add_properties(node, name + '.', into);
        } else {
            into[name] = property_of(node);
        }
    }
}

/// Overrides `into` with whatever labels the node has. Only Tiled 1.9 writes an object's or tile's class as "class".
void add_labels(const Node& node, Labels& into) {
    into.name = node.word("name").empty() ? into.name : node.word("name");
    for (const char* key : {"type", "class"}) {
        into.type = node.word(key).empty() ? into.type : node.word(key);
    }
    add_properties(node, "", into.properties);
}

std::vector<Point> points_of(const Node& node) {
    std::vector<Point> points;
    const std::string text = node.word("points");
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find_first_of(" \t\r\n"));
        const std::size_t comma = pair.find(',');
        const std::optional<double> x = number_in(pair.substr(0, comma));
        const std::optional<double> y = number_in(comma == std::string_view::npos ? "" : pair.substr(comma + 1));
        if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > furthest_tile) {
            node.fail(fmt::format("this {} has the point {}; give an x and a y in pixels", node.tag, shown(pair)));
        }
        points.push_back({*x, *y});
        rest = trimmed(rest.substr(pair.size()));
    }
    return points;
}

void add_shape(const Node& node, Object& into) {
    using enum Object::Shape;
    for (const auto& [tag, shape] : {std::pair{"ellipse", ellipse},
                                     {"capsule", capsule},
                                     {"polygon", polygon},
                                     {"polyline", polyline},
                                     {"text", text}}) {
        if (const Node* found = node.child(tag)) {
            into.shape = shape;
            into.points = points_of(*found);
        }
    }
    into.position = {node.number("x", 0), node.number("y", 0)};
    into.size = {node.number("width", into.size.x), node.number("height", into.size.y)};
    into.size = node.child("point") != nullptr ? Point{} : into.size;
    into.rotation = node.number("rotation", into.rotation);
}

Point anchor_of(const Node& tileset) {
    const std::string alignment = small_letters(tileset.word("objectalignment", "unspecified"));
    if (alignment == "unspecified") {
        return {0, 1};
    }
    const auto share = [](bool low, bool high) { return 0.5 + (high ? 0.5 : 0) - (low ? 0.5 : 0); };
    return {share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

class Reader {
public:
    explicit Reader(Map& map) : map_(&map) {}

    Tilesets tilesets_in(const Node& owner) {
        Tilesets tilesets;
        for (const Node& node : owner.children) {
            if (node.tag == "tileset") {
                tilesets[static_cast<std::uint32_t>(node.whole("firstgid", 1, id_bits))] = &tileset(node);
            }
        }
        return tilesets;
    }

    void add_layers(const Node& owner, const Layer* group) {
        for (const Node& node : owner.children) {
            if (node.tag != "layer" && node.tag != "objectgroup" && node.tag != "group") {
                continue;
            }
            Layer& layer = map_->layers.emplace_back();
            add_labels(node, layer.labels);
            layer.group = group;
            const Point outer = group != nullptr ? group->offset : Point{};
            layer.offset = {outer.x + node.number("offsetx", 0), outer.y + node.number("offsety", 0)};
            if (node.tag == "layer") {
                add_tiles(node, layer);
            } else if (node.tag == "group") {
                add_layers(node, &layer);
            } else {
                layer.objects = objects_in(node, map_->tilesets);
            }
        }
    }

private:
    const Tileset& tileset(const Node& entry) {
        // A path that starts with ":/" is built into the editor, which uses it for automapping.
        const std::string source = entry.word("source");
        const bool external = !source.empty() && !source.starts_with(":/");
        const Node& node = external ? references_.follow(entry, "source", "tileset") : entry;
        if (external && node.find("source") != nullptr) {
            node.fail("a tileset file cannot refer to another tileset, or to itself; save it again from Tiled");
        }
        const Tileset*& known = tilesets_[&node];
        if (known == nullptr) {
            Tileset& fresh = map_->owned_tilesets.emplace_back();
            known = &fresh;
            fill(node, fresh);
        }
        return *known;
    }

    void fill(const Node& node, Tileset& tileset) {
        tileset.tile_size = {node.number("tilewidth", map_->tile_size.x), node.number("tileheight", map_->tile_size.y)};
        tileset.anchor = anchor_of(node);
        tileset.fits_grid = node.word("tilerendersize") == "grid";
        if (const Node* offset = node.child("tileoffset")) {
            tileset.offset = {offset->number("x", 0), offset->number("y", 0)};
        }
        for (const Node& each : node.children) {
            if (each.tag != "tile") {
                continue;
            }
            Tile& tile = tileset.tiles[static_cast<std::uint32_t>(each.whole("id", 0, id_bits))];
            add_labels(each, tile.labels);
            const Node* image = each.child("image");
            const Point whole = image != nullptr ? Point{image->number("width", 0), image->number("height", 0)}
                                                 : Point{each.number("imagewidth", tile.size.x),
                                                         each.number("imageheight", tile.size.y)};
            tile.size = {each.number("width", whole.x), each.number("height", whole.y)};
            if (const Node* shapes = each.child("objectgroup")) {
                tile.shapes = objects_in(*shapes, {});
            }
        }
    }

    void add_tiles(const Node& node, Layer& layer) {
        const Node* data = node.child("data");
        if (data == nullptr) {
            node.fail(fmt::format("layer {} has no data; save the map again from Tiled", shown(layer.labels.name)));
        }
        const auto add = [&](const Node& extent, const Node& holder) {
            const std::int64_t width = extent.whole("width", 0, most_side, map_->width);
            const std::int64_t count = width * extent.whole("height", 0, most_side, map_->height);
            tiles_ += count;
            if (count > most_cells || tiles_ > most_tiles) {
                extent.fail(fmt::format("a layer has at most {} tiles, and all layers {}; split the map", most_cells,
                                        most_tiles));
            }
            layer.chunks.push_back({extent.whole("x", -furthest_tile, furthest_tile, 0),
                                    extent.whole("y", -furthest_tile, furthest_tile, 0), width,
                                    decode_tiles(*data, holder, static_cast<std::size_t>(count), layer.labels.name)});
        };
        for (const Node& chunk : data->children) {
            add(chunk, chunk);
        }
        if (data->children.empty() && (!map_->infinite || !trimmed(data->text).empty())) {
            add(node, *data);
        }
    }

    std::vector<Object> objects_in(const Node& group, const Tilesets& tilesets) {
        std::vector<Object> objects;
        for (const Node& node : group.children) {
            if (node.tag == "object") {
                Object& object = objects.emplace_back(node.find("template") != nullptr ? model_for(node) : Object{});
                add_object(node, tilesets, object);
                inherit_from_tile(object);
                count(node, object);
            }
        }
        return objects;
    }

    static void add_object(const Node& node, const Tilesets& tilesets, Object& into) {
        into.id = node.whole("id", 0, UINT32_MAX, 0);
        add_labels(node, into.labels);
        add_shape(node, into);
        if (const auto gid = static_cast<std::uint32_t>(node.whole("gid", INT32_MIN, UINT32_MAX, 0)); gid != 0) {
            into.stamp = stamp_of(gid, tilesets);
            if (into.stamp.tileset == nullptr) {
                node.fail(
                    fmt::format("this object shows tile {}, which no tileset holds; add its tileset", gid & id_bits));
            }
        }
    }

    static void inherit_from_tile(Object& object) {
        if (object.stamp.tileset != nullptr && (object.size.x == 0 || object.size.y == 0)) {
            object.size = image_size(object.stamp);
        }
        if (const Tile* tile = tile_of(object.stamp)) {
            object.labels.type = object.labels.type.empty() ? tile->labels.type : object.labels.type;
            object.labels.properties.insert(tile->labels.properties.begin(), tile->labels.properties.end());
        }
    }

    void count(const Node& node, const Object& object) {
        object_bytes_ += object.labels.name.size() + object.labels.type.size() + (object.points.size() * sizeof(Point));
        for (const auto& property : object.labels.properties) {
            object_bytes_ += sizeof(property) + property.first.size() + property.second.value.size();
        }
        if (++objects_ > most_objects || object_bytes_ > most_object_mib << 20U) {
            node.fail(fmt::format("a map has at most {} objects, with {} MiB of points and properties; remove some",
                                  most_objects, most_object_mib));
        }
    }

    const Object& model_for(const Node& instance) {
        const Node& root = references_.follow(instance, "template", "template");
        const auto [known, fresh] = models_.try_emplace(&root);
        if (!fresh && !known->second) {
            instance.fail(fmt::format("the template {} leads back to itself; detach this object from it",
                                      shown(instance.word("template"))));
        }
        if (fresh) {
            const Node* node = root.child("object");
            if (node == nullptr) {
                root.fail("this template holds no object; save it again from Tiled");
            }
            if (++depth_ > most_depth) {
                root.fail(fmt::format("this is more than {} templates deep; detach an object from one", most_depth));
            }
            Object model = node->find("template") != nullptr ? model_for(*node) : Object{};
            add_object(*node, tilesets_in(root), model);
            --depth_;
            known->second = std::move(model);
        }
        return *known->second;
    }

    Map* map_;
    References references_;
    std::map<const Node*, const Tileset*> tilesets_;
    std::map<const Node*, std::optional<Object>>
        models_; ///< Each template's object. It is empty while being read, which reveals a cycle.
    std::size_t depth_ = 0;
    std::int64_t tiles_ = 0;
    std::size_t objects_ = 0;
    std::size_t object_bytes_ = 0;
};

void check_is_a_map(const Node& root) {
    if (root.tag == "tileset" || root.tag == "template" || root.tag == "world") {
        root.fail(fmt::format("this is a Tiled {}; import a map instead", root.tag));
    }
    if (root.tag != "map") {
        root.fail("this is not a Tiled map; give a file that Tiled saved as TMX or JSON");
    }
    const std::string orientation = root.word("orientation", "orthogonal");
    if (small_letters(orientation) != "orthogonal") {
        root.fail(
            fmt::format("this map's orientation is {}; only orthogonal maps can be imported", shown(orientation)));
    }
}

} // namespace

Map read_map(File file) {
    Map map;
    map.file = file.name;
    const Document document(std::move(file));
    const Node& root = document.root();
    check_is_a_map(root);
    const std::string infinite = small_letters(root.word("infinite"));
    map.infinite = infinite == "1" || infinite == "true";
    if (!map.infinite) {
        map.width = root.whole("width", 1, most_side);
        map.height = root.whole("height", 1, most_side);
    }
    if (map.width * map.height > most_cells) {
        root.fail(fmt::format("this map is {} by {} tiles, and a grid has at most {}; split it", map.width, map.height,
                              most_cells));
    }
    map.tile_size = {static_cast<double>(root.whole("tilewidth", 1, furthest_tile)),
                     static_cast<double>(root.whole("tileheight", 1, furthest_tile))};
    add_properties(root, "", map.properties);
    Reader reader(map);
    map.tilesets = reader.tilesets_in(root);
    reader.add_layers(root, nullptr);
    return map;
}

Stamp stamp_of(std::uint32_t gid, const Tilesets& tilesets) {
    auto holder = tilesets.upper_bound(gid & id_bits);
    if (holder == tilesets.begin()) {
        return {};
    }
    --holder;
    return {holder->second, (gid & id_bits) - holder->first, (gid & 0x8000'0000U) != 0, (gid & 0x4000'0000U) != 0,
            (gid & 0x2000'0000U) != 0};
}

const Tile* tile_of(const Stamp& stamp) {
    if (stamp.tileset == nullptr) {
        return nullptr;
    }
    const auto found = stamp.tileset->tiles.find(stamp.id);
    return found == stamp.tileset->tiles.end() ? nullptr : &found->second;
}

Point image_size(const Stamp& stamp) {
    if (stamp.tileset == nullptr) {
        return {};
    }
    const Tile* tile = tile_of(stamp);
    const Point size = tile != nullptr && tile->size.x > 0 && tile->size.y > 0 ? tile->size : stamp.tileset->tile_size;
    return {std::max(size.x, 1.0), std::max(size.y, 1.0)};
}

} // namespace populace::tools::tiled

// Builds a Map from a document's layers, objects, tilesets and templates.
#include "import/tiled/map.hpp"

#include "import/tiled/layer_data.hpp"
#include "import/tiled/tileset.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <span>

namespace populace::tools::tiled {
namespace {

constexpr std::int64_t most_tiles = 32'000'000;
constexpr std::size_t most_objects = 200'000;
/// Objects copy the points and properties of their templates and tiles, so a small file could otherwise fill the
/// memory.
constexpr std::size_t most_object_mib = 256;
constexpr std::int64_t furthest_tile = 1'000'000'000;

bool is_set(const Node& node, std::string_view attribute, bool fallback) {
    const std::string word = small_letters(node.word(attribute));
    return word.empty() ? fallback : word == "1" || word == "true";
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
    into.visible = is_set(node, "visible", into.visible);
    into.opacity = std::clamp(node.number("opacity", into.opacity), 0.0, 1.0);
}

/// Reads how a layer is shown, on top of what it has from its group.
void add_appearance(const Node& node, Layer& layer) {
    if (const Layer* group = layer.group) {
        layer.offset = group->offset;
        layer.visible = group->visible;
        layer.parallax = group->parallax;
        layer.opacity = group->opacity;
        layer.tint = group->tint;
    }
    layer.offset = layer.offset + Point{node.number("offsetx", 0), node.number("offsety", 0)};
    layer.visible = layer.visible && is_set(node, "visible", true);
    layer.parallax = layer.parallax || node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1;
    const std::uint32_t tint = colour_in(node, "tintcolor").value_or(UINT32_MAX);
    const auto part = [tint](unsigned shift) { return ((tint >> shift) & 0xFFU) / 255.0; };
    layer.opacity *= std::clamp(node.number("opacity", 1), 0.0, 1.0) * part(24);
    layer.tint = {layer.tint[0] * part(16), layer.tint[1] * part(8), layer.tint[2] * part(0)};
    layer.in_file_order = small_letters(node.word("draworder")) == "index";
    layer.repeats_x = is_set(node, "repeatx", false);
    layer.repeats_y = is_set(node, "repeaty", false);
}

class Reader {
public:
    Reader(Map& map, Reading& reading) : map_(&map), reading_(&reading) {}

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
            if (node.tag != "layer" && node.tag != "objectgroup" && node.tag != "imagelayer" && node.tag != "group") {
                continue;
            }
            Layer& layer = map_->layers.emplace_back();
            add_labels(node, layer.labels);
            layer.group = group;
            add_appearance(node, layer);
            if (node.tag == "layer") {
                add_tiles(node, layer);
            } else if (node.tag == "group") {
                add_layers(node, &layer);
            } else if (node.tag == "imagelayer") {
                layer.image = image_of(node);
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
        if (external && reading_->spares_tilesets && !References::is_there(entry, source)) {
            reading_->missing_tilesets.insert(source);
            Tileset& blank = map_->owned_tilesets.emplace_back();
            read_tileset(entry, map_->layout, blank);
            return blank;
        }
        const Node& node =
            external ? reading_->references.open(entry, source, "tileset",
                                                 "embed it in the map, or name what blocks with --collision-layer")
                     : entry;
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
        read_tileset(node, map_->layout, tileset);
        for (const Node& each : node.children) {
            if (const Node* shapes = each.tag == "tile" ? each.child("objectgroup") : nullptr) {
                tileset.tiles[static_cast<std::uint32_t>(each.whole("id", 0, id_bits))].shapes =
                    objects_in(*shapes, {});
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
            reading_->tiles += count;
            if (count > most_cells || reading_->tiles > most_tiles) {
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
        reading_->object_bytes +=
            object.labels.name.size() + object.labels.type.size() + (object.points.size() * sizeof(Point));
        for (const auto& property : object.labels.properties) {
            reading_->object_bytes += sizeof(property) + property.first.size() + property.second.value.size();
        }
        if (++reading_->objects > most_objects || reading_->object_bytes > most_object_mib << 20U) {
            node.fail(fmt::format("a map has at most {} objects, with {} MiB of points and properties; remove some",
                                  most_objects, most_object_mib));
        }
    }

    const Object& model_for(const Node& instance) {
        const Node& root =
            reading_->references.open(instance, instance.word("template"), "template", "or detach this object from it");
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
    Reading* reading_;
    std::map<const Node*, const Tileset*> tilesets_;
    std::map<const Node*, std::optional<Object>>
        models_; ///< Each template's object. It is empty while being read, which reveals a cycle.
    std::size_t depth_ = 0;
};

void check_is_a_map(const Node& root) {
    if (root.tag == "tileset" || root.tag == "template") {
        root.fail(fmt::format("this is a Tiled {}; import a map instead", root.tag));
    }
    if (root.tag != "map") {
        root.fail("this is not a Tiled map; give a file that Tiled saved as TMX or JSON");
    }
}

Layout layout_of(const Node& root) {
    constexpr std::array<std::string_view, 5> names{"orthogonal", "oblique", "isometric", "staggered", "hexagonal"};
    const auto choice = [&root](const char* attribute, std::span<const std::string_view> words) {
        const std::string word = root.word(attribute, words.front());
        const auto found = std::ranges::find(words, small_letters(word));
        if (found == words.end()) {
            root.fail(
                fmt::format("this map's {} is {}; give one of {}", attribute, shown(word), fmt::join(words, ", ")));
        }
        return found - words.begin();
    };
    Layout layout{static_cast<Layout::Orientation>(choice("orientation", names)),
                  {static_cast<double>(root.whole("tilewidth", 1, furthest_tile)),
                   static_cast<double>(root.whole("tileheight", 1, furthest_tile))}};
    if (layout.orientation == Layout::Orientation::oblique) {
        layout.skew = {root.number("skewx", 0), root.number("skewy", 0)};
        if (layout.skew.x * layout.skew.y >= layout.tile.x * layout.tile.y) {
            root.fail("this map is skewed so far that its tiles fold over; lower skewx or skewy");
        }
    } else if (layout.orientation == Layout::Orientation::isometric) {
        layout.origin.x = root.number("height", 0) * layout.tile.x / 2;
    } else if (layout.orientation != Layout::Orientation::orthogonal) {
        layout.staggers_x = choice("staggeraxis", std::array<std::string_view, 2>{"y", "x"}) == 1;
        layout.staggers_even = choice("staggerindex", std::array<std::string_view, 2>{"odd", "even"}) == 1;
        layout.hex_side = static_cast<double>(root.whole("hexsidelength", -furthest_tile, furthest_tile, 0));
    }
    return layout;
}

} // namespace

Map read_map(const Node& root, Reading& reading) {
    check_is_a_map(root);
    Map map;
    map.file = root.file->name;
    map.infinite = is_set(root, "infinite", false);
    if (!map.infinite) {
        map.width = root.whole("width", 1, most_side);
        map.height = root.whole("height", 1, most_side);
    }
    if (map.width * map.height > most_cells) {
        root.fail(fmt::format("this map is {} by {} tiles, and a grid has at most {}; split it", map.width, map.height,
                              most_cells));
    }
    map.layout = layout_of(root);
    const std::string order = small_letters(root.word("renderorder"));
    map.draws_leftward = order.starts_with("left");
    map.draws_upward = order.ends_with("up");
    map.background = colour_in(root, "backgroundcolor").value_or(0);
    add_labels(root, map.labels);
    Reader reader(map, reading);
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
    return {holder->second,
            (gid & id_bits) - holder->first,
            (gid & 0x8000'0000U) != 0,
            (gid & 0x4000'0000U) != 0,
            (gid & 0x2000'0000U) != 0,
            (gid & 0x1000'0000U) != 0};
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

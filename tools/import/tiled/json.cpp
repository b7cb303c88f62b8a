// Parses Tiled's JSON formats, and converts them to the nodes that the XML formats give.
#include "import/tiled/document.hpp"
#include "import/tiled/map.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sstream>

namespace populace::tools::tiled {
namespace {

using Json = nlohmann::json;

/// A JSON value with its position in the file. `node.tag` holds a member's key, and `node.text` a scalar's text.
struct Value {
    enum class Type : std::uint8_t { string, number, boolean, object, array };

    Type type;
    Node node;
    std::vector<Value> items{};
    std::int64_t tiles = 0; ///< How many tiles `node.text` holds.

    bool plain() const { return type != Type::object && type != Type::array; }
    const Value* member(std::string_view key) const {
        const auto found = std::ranges::find_if(items, [key](const Value& each) { return each.node.tag == key; });
        return found == items.end() ? nullptr : &*found;
    }
    std::string text_of(std::string_view key) const {
        const Value* value = member(key);
        return value != nullptr ? value->node.text : "";
    }
};

/// Builds Values from SAX events, since the parser's own tree keeps no positions and spends 16 bytes on each tile.
class Builder {
public:
    explicit Builder(const File& file) : file_(&file), stream_(file.bytes) {}

    Value build() {
        open_.push_back({Value::Type::array, {file_}});
        Json::sax_parse(stream_, this, Json::input_format_t::json, true, true);
        return std::move(open_.front().items.front());
    }

    bool null() { return in_tiles() ? add(Value::Type::string, "null") : true; }
    bool boolean(bool value) { return add(Value::Type::boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return add(Value::Type::number, std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add(Value::Type::number, std::to_string(value)); }
    bool number_float(double /*value*/, const std::string& text) { return add(Value::Type::number, text); }
    bool string(std::string& text) { return add(Value::Type::string, std::move(text)); }
    static bool binary(Json::binary_t& /*bytes*/) { return true; }
    bool key(std::string& text) {
        key_ = std::move(text);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Value::Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Value::Type::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool parse_error(std::size_t offset, const std::string& token, const Json::exception& /*error*/) {
        const std::string_view last = std::string_view(token).substr(token.size() - std::min(token.size(), last_shown));
        Node{file_, offset - 1}.fail(
            offset > file_->bytes.size()
                ? "the JSON is cut off; save it again from Tiled"
                : fmt::format("the JSON is damaged at {}; mend it, or save it again from Tiled", shown(last)));
    }

private:
    static constexpr std::size_t last_shown = 20;

    bool in_tiles() const { return open_.back().type == Value::Type::array && open_.back().node.tag == "data"; }

    Value fresh(Value::Type type) {
        const std::streamoff read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        Value value{type, {file_, static_cast<std::size_t>(read - 1)}};
        value.node.tag = open_.back().type == Value::Type::object ? key_ : "";
        // Match the limits for XML: one level is an array and an object here, and an element has about four attributes.
        if (!value.plain() || ++plain_values_ % 4 == 0) {
            admit_node(value.node, open_.size() / 2, count_);
        }
        return value;
    }

    bool add(Value::Type type, std::string text) {
        if (in_tiles()) {
            Value& list = open_.back();
            if (++list.tiles > most_cells) {
                list.node.fail(fmt::format("a layer has at most {} tiles; split the map", most_cells));
            }
            list.node.text.append(text).push_back(',');
        } else {
            open_.back().items.emplace_back(fresh(type)).node.text = std::move(text);
        }
        return true;
    }

    bool open(Value::Type type) {
        open_.push_back(fresh(type));
        return true;
    }

    bool close() {
        Value done = std::move(open_.back());
        open_.pop_back();
        open_.back().items.push_back(std::move(done));
        return true;
    }

    const File* file_;
    std::istringstream stream_;
    std::vector<Value> open_;
    std::string key_;
    std::size_t count_ = 0;
    std::size_t plain_values_ = 0;
};

Node node_at(const Value& value, std::string_view tag) {
    return {value.node.file, value.node.offset, std::string(tag)};
}

Node properties_of(const Value& list, bool by_key);

Node property_of(const std::string& name, const Value& value) {
    Node property = node_at(value, "property");
    const char* other = value.type == Value::Type::boolean ? "bool" : "string";
    property.attributes = {{"name", name}, {"type", value.type == Value::Type::number ? "float" : other}};
    if (value.plain()) {
        property.attributes.emplace_back("value", value.node.text);
    } else if (value.type == Value::Type::object) {
        property.children.push_back(properties_of(value, true));
    } else {
        property.attributes.back().second = "list";
        for (const Value& item : value.items) {
            const Value* inner = item.member("value");
            property.children.push_back(property_of(name, inner != nullptr ? *inner : item));
        }
    }
    return property;
}

/// Converts properties, which are a list of names and values. Within a class, and before Tiled 1.2, they are an object.
Node properties_of(const Value& list, bool by_key) {
    Node properties = node_at(list, "properties");
    for (const Value& item : list.items) {
        if (const Value* value = by_key ? &item : item.member("value")) {
            properties.children.push_back(property_of(by_key ? item.node.tag : item.text_of("name"), *value));
        }
    }
    return properties;
}

Node element_of(const Value& value, std::string_view tag);

Node layer_of(const Value& value) {
    const std::string type = small_letters(value.text_of("type"));
    if (type != "tilelayer" && type != "objectgroup" && type != "imagelayer" && type != "group") {
        value.node.fail(fmt::format("this layer's type is {}; give tilelayer, objectgroup, imagelayer or group",
                                    shown(value.text_of("type"))));
    }
    Node layer = element_of(value, type == "tilelayer" ? "layer" : type);
    std::erase_if(layer.attributes, [](const auto& each) { return each.first == "type"; });
    const Value* chunks = value.member("chunks");
    const Value* tiles = chunks != nullptr ? chunks : value.member("data");
    if (tiles == nullptr) {
        return layer;
    }
    Node& data = layer.children.emplace_back(node_at(*tiles, "data"));
    data.text = tiles->node.text;
    bool encoded = tiles->plain();
    for (const Value& chunk : tiles->items) {
        data.children.emplace_back(element_of(chunk, "chunk")).text = chunk.text_of("data");
        encoded = chunk.member("data") != nullptr && chunk.member("data")->plain();
    }
    if (encoded) {
        data.offset = layer.offset;
        data.attributes = {{"encoding", layer.word("encoding", "base64")}, {"compression", layer.word("compression")}};
    }
    return layer;
}

Node points_of(const Value& list) {
    std::string points;
    for (const Value& point : list.items) {
        points += fmt::format("{},{} ", point.text_of("x"), point.text_of("y"));
    }
    Node shape = node_at(list, list.node.tag);
    shape.attributes.emplace_back("points", points);
    return shape;
}

/// Before Tiled 1.2, "tiles" and "tileproperties" were objects with a key for each tile.
void add_tiles(const Value& list, Node& tileset) {
    for (const Value& item : list.items) {
        const bool bare = list.node.tag == "tileproperties";
        Node& tile = tileset.children.emplace_back(bare ? node_at(item, "tile") : element_of(item, "tile"));
        if (bare) {
            tile.children.push_back(properties_of(item, true));
        }
        if (list.type == Value::Type::object) {
            tile.attributes.emplace_back("id", item.node.tag);
        }
    }
}

/// Returns the tag of each element in the list with that key, or null if the key holds no elements.
const char* item_tag(std::string_view key) {
    for (const auto& [list, tag] : {std::pair{"layers", "layer"},
                                    {"tilesets", "tileset"},
                                    {"objects", "object"},
                                    {"terrains", "terrain"},
                                    {"wangsets", "wangset"},
                                    {"colors", "wangcolor"},
                                    {"wangtiles", "wangtile"},
                                    {"maps", "map"},
                                    {"patterns", "pattern"}}) {
        if (key == list) {
            return tag;
        }
    }
    return nullptr;
}

/// Returns a list of numbers as XML has it, with commas between them.
std::string numbers_of(const Value& list) {
    std::string text;
    for (const Value& item : list.items) {
        text.append(text.empty() ? "" : ",").append(item.node.text);
    }
    return text;
}

void add_member(const Value& member, Node& into) {
    // The keys of a .world file are in camel case.
    const std::string key = small_letters(member.node.tag);
    const char* const tag = item_tag(key);
    if (tag != nullptr && member.type != Value::Type::array) {
        member.node.fail(fmt::format(R"("{}" is not a list; save the file again from Tiled)", key));
    }
    if (tag != nullptr) {
        for (const Value& item : member.items) {
            into.children.push_back(key == "layers" ? layer_of(item) : element_of(item, tag));
        }
    } else if ((key == "wangid" || key == "terrain") && !member.plain()) {
        into.attributes.emplace_back(key, numbers_of(member));
    } else if (key == "properties") {
        into.children.push_back(properties_of(member, member.type == Value::Type::object));
    } else if (key == "tiles" || key == "tileproperties") {
        add_tiles(member, into);
    } else if (key == "polygon" || key == "polyline") {
        into.children.push_back(points_of(member));
    } else if (key == "ellipse" || key == "capsule" || key == "point") {
        if (member.node.text == "true") {
            into.children.push_back(node_at(member, key));
        }
    } else if (member.type == Value::Type::object) {
        into.children.push_back(element_of(member, key));
    } else if (key != "data") {
        into.attributes.emplace_back(key, member.plain() ? member.node.text : "[...]");
    }
}

Node element_of(const Value& value, std::string_view tag) {
    if (value.type != Value::Type::object) {
        value.node.fail(fmt::format("this {} is not an object in braces; save the file again from Tiled", tag));
    }
    Node node = node_at(value, tag);
    for (const Value& member : value.items) {
        add_member(member, node);
    }
    return node;
}

} // namespace

Node parse_json(const File& file) {
    const Value root = Builder(file).build();
    // Old files have no "type", so the kind of file is inferred from its keys.
    for (const auto& [key, tag] : {std::pair{"orientation", "map"},
                                   {"object", "template"},
                                   {"tilewidth", "tileset"},
                                   {"maps", "world"},
                                   {"patterns", "world"}}) {
        if (root.member(key) != nullptr) {
            return element_of(root, root.member("layers") != nullptr ? "map" : tag);
        }
    }
    return node_at(root, small_letters(root.text_of("type")));
}

} // namespace populace::tools::tiled

// The JSON is parsed once before tinygltf sees it, for a message with a line, and to refuse what that library would
// misread. It checks no offsets, so each one is checked here.
#include "import/level/gltf_file.hpp"

#include "import/shared/paths.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <cstring>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <utility>

namespace populace::tools::level {
namespace {

constexpr std::size_t most_buffer_mib = 512;

template <class Number> double number_at(const void* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return static_cast<double>(number);
}

/// Returns the JSON of a GLB file, after checking that the file is whole.
std::string json_chunk_of(std::string_view bytes, const Level& level) {
    const auto word = [bytes](std::size_t at) {
        return static_cast<std::size_t>(number_at<std::uint32_t>(&bytes[at]));
    };
    const bool is_whole = bytes.size() >= 20 && word(8) <= bytes.size() && word(12) + 20 <= word(8);
    const std::size_t second = is_whole ? word(12) + 20 : 0;
    if (!is_whole || (second + 8 <= word(8) && second + 8 + word(second) > word(8))) {
        level.fail("this GLB file is cut short; copy or export it again");
    }
    if (word(4) != 2) {
        level.fail(fmt::format("this is version {} of GLB; export the level as glTF 2.0", word(4)));
    }
    return std::string(bytes.substr(20, word(12)));
}

/// Returns how many buffers the file has.
std::size_t check_json(const std::string& text, const Level& level) {
    using Json = nlohmann::json;
    constexpr std::size_t most_objects = 1'000'000;
    constexpr std::size_t most_values = 8'000'000;
    std::size_t objects = 0;
    std::size_t values = 0;
    const auto admit = [&](int depth, Json::parse_event_t event, const Json& value) {
        objects += event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start ? 1U : 0U;
        values += event == Json::parse_event_t::value ? 1U : 0U;
        if (objects > most_objects || values > most_values) {
            level.fail(fmt::format("its JSON may have at most {} objects and lists, and {} other values; export only "
                                   "the collision meshes, or a part of the level",
                                   most_objects, most_values));
        }
        if (depth > 64) {
            level.fail("its JSON is nested more than 64 deep; flatten the extras");
        }
        return depth != 1 || event != Json::parse_event_t::key || value == "asset" || value == "buffers" ||
               value == "extensionsRequired";
    };
    Json root;
    try {
        root = Json::parse(text, admit);
    } catch (const Json::parse_error& error) {
        Position where;
        for (const char32_t c : from_utf8(std::string_view(text).substr(0, error.byte - 1))) {
            where.pass(c);
        }
        refuse(level.file, where,
               error.byte > text.size() ? "the JSON stops here; the file is cut short"
                                        : "this is not valid JSON; export the level again");
    } catch (const Json::exception&) {
        level.fail("a number in its JSON is too large; export the level again");
    }
    if (!root.is_object() || !root["asset"].is_object() || !root["asset"]["version"].dump().starts_with("\"2.")) {
        level.fail("this has no asset of version 2; export the level as glTF 2.0");
    }
    for (const Json& name : root["extensionsRequired"]) {
        if (name.dump().find("_compression") != std::string::npos) {
            level.fail(
                fmt::format("its meshes are packed with {}; export the level without mesh compression", name.dump()));
        }
    }
    return root["buffers"].size();
}

/// Gives tinygltf the files of the buffers. It asks for those before the images, which are not wanted.
struct BufferFiles {
    const File& file;
    const Level& level;
    const tinygltf::Model& model;
    std::size_t buffers = 0;
    std::size_t bytes = 0;

    void read(const std::string& name, std::vector<unsigned char>& out) {
        const std::filesystem::path path = locate(file, name.substr(0, 1024));
        if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
            level.fail(fmt::format("the buffer {} is missing; put it at {}, or export the level as .glb", shown(name),
                                   path.lexically_normal().string()));
        }
        const std::string read = read_file(path.string(), most_buffer_mib, "export only the collision meshes");
        if (bytes += read.size(); bytes > most_buffer_mib << 20U) {
            level.fail(fmt::format("a level has at most {} MiB of buffers; export only the collision meshes",
                                   most_buffer_mib));
        }
        out.assign(read.begin(), read.end());
    }

    tinygltf::FsCallbacks callbacks() {
        return {[](const std::string& /*name*/, void* context) {
                    const auto& files = *static_cast<const BufferFiles*>(context);
                    return files.model.buffers.size() < files.buffers;
                },
                [](const std::string& name, void* /*context*/) { return name; },
                [](std::vector<unsigned char>* out, std::string* /*error*/, const std::string& name, void* context) {
                    static_cast<BufferFiles*>(context)->read(name, *out);
                    return true;
                },
                nullptr, this};
    }
};

struct Component {
    int type;
    std::size_t size;
    double (*read)(const void*);
    double most; ///< What a normalised number is divided by.
};

/// A run of elements in a buffer view.
struct Elements {
    int view;
    std::size_t offset;
    int type;
    std::size_t count;
    std::size_t width;
    bool is_normalised;
};

std::vector<double> read_elements(const tinygltf::Model& model, const Elements& elements, const Level& level) {
    static constexpr std::array components{
        Component{TINYGLTF_COMPONENT_TYPE_BYTE, 1, number_at<std::int8_t>, 127},
        Component{TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, 1, number_at<std::uint8_t>, 255},
        Component{TINYGLTF_COMPONENT_TYPE_SHORT, 2, number_at<std::int16_t>, 32767},
        Component{TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, 2, number_at<std::uint16_t>, 65535},
        Component{TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, 4, number_at<std::uint32_t>, 1},
        Component{TINYGLTF_COMPONENT_TYPE_FLOAT, 4, number_at<float>, 1}};
    const auto component = std::ranges::find(components, elements.type, &Component::type);
    if (component == components.end()) {
        level.fail(fmt::format("glTF has no component type {}; export the level again", elements.type));
    }
    const tinygltf::BufferView& view = entry_at(model.bufferViews, elements.view, "buffer view", level);
    const std::vector<unsigned char>& bytes = entry_at(model.buffers, view.buffer, "buffer", level).data;
    const std::size_t size = component->size * elements.width;
    const std::size_t stride = view.byteStride > 0 ? view.byteStride : size;
    if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset ||
        elements.offset > view.byteLength || elements.count > view.byteLength ||
        (elements.count > 0 && ((elements.count - 1) * stride) + size > view.byteLength - elements.offset)) {
        level.fail(
            fmt::format("buffer view {} is too short for what is read from it; export the level again", elements.view));
    }
    std::vector<double> numbers(elements.count * elements.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const double number = component->read(&bytes[view.byteOffset + elements.offset + (i / elements.width * stride) +
                                                     (i % elements.width * component->size)]);
        numbers[i] = elements.is_normalised ? std::max(number / component->most, -1.0) : number;
    }
    return numbers;
}

} // namespace

bool looks_like_gltf(std::string_view bytes) {
    const auto has = [bytes](std::string_view key) { return bytes.find(key) != std::string_view::npos; };
    return bytes.starts_with("glTF") ||
           (bytes.substr(0, 16).find('{') != std::string_view::npos && has("\"asset\"") && has("\"accessors\""));
}

tinygltf::Model load_gltf(const File& file, const Level& level) {
    const bool is_binary = file.bytes.starts_with("glTF");
    const std::string json = is_binary ? json_chunk_of(file.bytes, level) : decode_text(file.bytes).text;
    tinygltf::Model model;
    BufferFiles files{file, level, model, check_json(json, level)};
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(files.callbacks());
    loader.SetImageLoader([](auto... /*image*/) { return true; }, nullptr);
    std::string error;
    std::string warning;
    const auto* bytes = static_cast<const unsigned char*>(static_cast<const void*>(file.bytes.data()));
    if (!(is_binary
              ? loader.LoadBinaryFromMemory(&model, &error, &warning, bytes, static_cast<unsigned>(file.bytes.size()))
              : loader.LoadASCIIFromString(&model, &error, &warning, json.data(), static_cast<unsigned>(json.size()),
                                           ""))) {
        level.fail(fmt::format("this cannot be read as glTF ({}); export the level again",
                               error.substr(0, std::min<std::size_t>(error.find('\n'), 200))));
    }
    return model;
}

std::vector<double> numbers_of(const tinygltf::Model& model, int accessor, std::size_t width, const Level& level) {
    const tinygltf::Accessor& own = entry_at(model.accessors, accessor, "accessor", level);
    if (std::cmp_not_equal(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(own.type)), width)) {
        level.fail(
            fmt::format("accessor {} should have {} numbers to an element; export the level again", accessor, width));
    }
    if (own.count > 3 * most_triangles) {
        level.fail(fmt::format("a level has at most {} triangles; export only its collision meshes, or a part of it",
                               most_triangles));
    }
    std::vector<double> numbers =
        own.bufferView < 0
            ? std::vector<double>(own.count * width)
            : read_elements(
                  model, {own.bufferView, own.byteOffset, own.componentType, own.count, width, own.normalized}, level);
    if (const auto& sparse = own.sparse; sparse.isSparse) {
        const std::size_t count = std::min(static_cast<std::size_t>(sparse.count), own.count);
        const std::vector<double> rows =
            read_elements(model,
                          {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                           sparse.indices.componentType, count, 1, false},
                          level);
        const std::vector<double> values =
            read_elements(model,
                          {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                           own.componentType, count, width, own.normalized},
                          level);
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (const double row = rows[i / width]; row >= 0 && row < static_cast<double>(own.count)) {
                numbers[(static_cast<std::size_t>(row) * width) + (i % width)] = values[i];
            } else {
                level.fail(
                    fmt::format("accessor {} replaces an element that it lacks; export the level again", accessor));
            }
        }
    }
    return numbers;
}

} // namespace populace::tools::level

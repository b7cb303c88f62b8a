// Counts the objects and bytes of a map in one streaming pass.
#include "import/osm/size.hpp"

#include "common/failure.hpp"
#include "import/osm/unpack.hpp"

#include <fmt/core.h>
#include <osmium/io/detail/pbf_decoder.hpp>

namespace populace::tools {
namespace {

constexpr const char* use_less = "cut out a town or a district first";
constexpr std::size_t most_unpacked_mib = 512;
/// The bytes charged for each way node, relation member, key or value of a PBF file, besides its text.
constexpr std::size_t part_size = 16;

class Scales {
public:
    explicit Scales(const std::string& path) : path_(&path) {}

    void add(std::size_t objects, std::size_t bytes) {
        objects_ += objects;
        check_osm_count(*path_, objects_);
        if (bytes_ += bytes; bytes_ > most_unpacked_mib << 20U) {
            throw Failure(fmt::format("{}: this unpacks to more than {} MiB; {}", *path_, most_unpacked_mib, use_less));
        }
    }

    std::size_t bytes() const { return bytes_; }

    /// Counts a piece of XML or JSON. The first bracket of the file tells which it is.
    void add_text(std::string_view text) {
        if (const std::size_t first = opening_ == 0 ? text.find_first_of("<{") : text.size(); first < text.size()) {
            opening_ = text[first];
        }
        if (opening_ == '{') {
            add_json(text);
        } else {
            add_xml(text);
        }
    }

    /// Counts the objects in a piece of JSON, which are those in the lists of the outermost object.
    void add_json(std::string_view text) {
        std::size_t objects = 0;
        for (const char c : text) {
            if (last_ == '\\') {
                last_ = c == 0 ? last_ : '"';
            } else if (last_ == '"') {
                last_ = c == '\\' ? c : last_;
                last_ = c == '"' ? '\0' : last_;
            } else if (c == '"') {
                last_ = c;
            } else if (c == '{' || c == '[') {
                objects += ++depth_ == 3 && c == '{' ? 1U : 0U;
            } else if (c == '}' || c == ']') {
                --depth_;
            }
        }
        add(objects, text.size());
    }

    /// Counts the objects in a piece of XML. Two letters tell <node, <way and <relation from <nd, <tag and the rest,
    /// and those letters may be split between two pieces.
    void add_xml(std::string_view text) {
        std::size_t objects = 0;
        for (std::size_t at = 0; at < text.size(); at = last_ == 0 ? text.find('<', at + 1) : at + 1) {
            // Skip zeros, which UTF-16 has between the letters.
            if (const char c = text[at]; c != 0) {
                objects += (last_ == '<' && (c == 'w' || c == 'r')) || (last_ == 'n' && c == 'o') ? 1U : 0U;
                last_ = c == '<' || (last_ == '<' && c == 'n') ? c : '\0';
            }
        }
        add(objects, text.size());
    }

    /// Counts one PBF block. The field numbers are those of osmformat.proto.
    void add_block(protozero::data_view block) {
        add(0, block.size());
        lengths_.clear();
        for (protozero::pbf_reader fields(block); fields.next(1, delimited);) {
            for (protozero::pbf_reader strings = fields.get_message(); strings.next(1, delimited);) {
                add(0, part_size);
                lengths_.push_back(static_cast<std::uint32_t>(strings.get_view().size()));
            }
        }
        for (protozero::pbf_reader fields(block); fields.next(2, delimited);) {
            for (protozero::pbf_reader group = fields.get_message(); group.next();) {
                if (const std::uint32_t kind = group.tag(); group.wire_type() == delimited) {
                    add_object(kind, group.get_message());
                } else {
                    group.skip();
                }
            }
        }
    }

private:
    static constexpr auto delimited = protozero::pbf_wire_type::length_delimited;

    void add_object(std::uint32_t kind, protozero::pbf_reader fields) {
        constexpr std::uint32_t dense_nodes = 2;
        constexpr std::uint32_t way = 3;
        add(kind == dense_nodes ? 0 : 1, 0);
        while (fields.next()) {
            const std::uint32_t tag = fields.tag();
            const bool packed = fields.wire_type() == delimited;
            if (packed && kind == dense_nodes && tag == 1) {
                add(fields.get_packed_sint64().size(), 0);
            } else if (packed && kind == way && tag == 8) {
                add(0, part_size * fields.get_packed_sint64().size());
            } else if (packed && (kind == dense_nodes ? tag == 10 : tag == 2 || tag == 3 || tag == 8)) {
                // Keys, values and roles are indices into the block's string table.
                for (const std::uint32_t text : fields.get_packed_uint32()) {
                    add(0, part_size + (text < lengths_.size() ? lengths_[text] : 0));
                }
            } else {
                fields.skip();
            }
        }
    }

    const std::string* path_;
    std::size_t objects_ = 0;
    std::size_t bytes_ = 0;
    char opening_ = 0;
    /// In XML, the previous character if it may begin an object's tag. In JSON, the quote or backslash in force.
    char last_ = 0;
    int depth_ = 0;
    std::vector<std::uint32_t> lengths_;
};

/// Counts a PBF file. If the file is truncated, this stops and leaves the error to the reader.
void weigh_pbf(std::string_view bytes, Scales& scales) {
    std::string room;
    for (bool first = true; bytes.size() >= 4; first = false) {
        std::size_t header = 0;
        for (const char c : bytes.substr(0, 4)) {
            header = (header << 8U) | static_cast<unsigned char>(c);
        }
        if (bytes.remove_prefix(4); header > bytes.size()) {
            return;
        }
        std::size_t size = 0;
        const std::string head(bytes.substr(0, header));
        for (protozero::pbf_reader fields(head); fields.next(3, protozero::pbf_wire_type::varint);) {
            size = fields.get_uint32();
        }
        if (bytes.remove_prefix(header); size > bytes.size()) {
            return;
        }
        if (const std::string blob(bytes.substr(0, size)); !first) {
            scales.add_block(osmium::io::detail::decode_blob(blob, room));
        }
        bytes.remove_prefix(size);
    }
}

} // namespace

void check_osm_count(const std::string& path, std::size_t objects) {
    constexpr std::size_t most_objects = 5'000'000;
    if (objects > most_objects) {
        throw Failure(fmt::format("{}: this has more than {} objects; {}", path, most_objects, use_less));
    }
}

void check_pbf_size(const File& file) {
    Scales scales(file.name);
    weigh_pbf(file.bytes, scales);
}

std::size_t check_text_size(const File& file) {
    Scales scales(file.name);
    unpack(file, [&scales](std::string_view piece) { scales.add_text(piece); });
    return scales.bytes();
}

} // namespace populace::tools

// Collects nodes, ways and multipolygons with libosmium, and explains its errors.
#include "import/osm/file.hpp"

#include "common/failure.hpp"
#include "import/osm/size.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <functional>
#include <osmium/handler.hpp>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>

namespace populace::tools {
namespace {

class Collector : public osmium::handler::Handler {
public:
    explicit Collector(OsmData& data) : data_(&data) {}

    void node(const osmium::Node& node) {
        if (node.visible() && node.location().valid()) {
            data_->locations[node.id()] = {node.location().lon(), node.location().lat()};
            if (!node.tags().empty()) {
                data_->tagged_nodes[node.id()] = tags_of(node);
            }
        }
    }

    void way(const osmium::Way& way) {
        if (!way.visible()) {
            return;
        }
        OsmData::Way& own = data_->ways[way.id()] = {{}, tags_of(way)};
        for (const osmium::NodeRef& node : way.nodes()) {
            own.nodes.push_back(node.ref());
            // Overpass can store the nodes' locations on the way itself.
            if (node.location().valid()) {
                data_->locations[node.ref()] = {node.location().lon(), node.location().lat()};
            }
        }
    }

    void relation(const osmium::Relation& relation) {
        if (!relation.visible() || !relation.tags().has_tag("type", "multipolygon")) {
            return;
        }
        OsmData::Multipolygon& own = data_->multipolygons[relation.id()] = {{}, {}, tags_of(relation)};
        for (const osmium::RelationMember& member : relation.members()) {
            if (member.type() == osmium::item_type::way) {
                (std::string_view(member.role()) == "inner" ? own.inner : own.outer).push_back(member.ref());
            }
        }
    }

private:
    static OsmData::Tags tags_of(const osmium::OSMObject& object) {
        OsmData::Tags tags;
        for (const osmium::Tag& tag : object.tags()) {
            tags.all[tag.key()] = tag.value();
        }
        return tags;
    }

    OsmData* data_;
};

bool is_pbf(std::string_view bytes) { return bytes.substr(0, 32).find("OSMHeader") != std::string_view::npos; }
bool is_compressed(std::string_view bytes) { return bytes.starts_with("\x1f\x8b") || bytes.starts_with("BZh"); }

const char* format_of(const std::string& path, std::string_view bytes) {
    if (is_pbf(bytes)) {
        return "pbf";
    }
    if (is_compressed(bytes)) {
        return bytes.starts_with("BZh") ? "osm.bz2" : "osm.gz";
    }
    const std::size_t first = bytes.find_first_not_of(std::string_view(" \t\r\n\0\xEF\xBB\xBF\xFF\xFE", 10));
    if (first == std::string_view::npos || bytes[first] != '<') {
        throw Failure(fmt::format("{}:1:1: this is {}; give an OpenStreetMap file, as .osm (XML) or .osm.pbf", path,
                                  bytes.empty() ? "empty" : "not a map that can be imported"));
    }
    return "osm";
}

/// Marks deleted objects as invisible. JOSM keeps them in the file with action='delete', which libosmium ignores.
void hide_deleted(std::string& xml) {
    for (const std::string_view mark : {"action='delete'", "action=\"delete\""}) {
        const std::boyer_moore_horspool_searcher searcher(mark.begin(), mark.end());
        for (auto found = xml.begin(); (found = std::search(found, xml.end(), searcher)) != xml.end();) {
            const auto at = static_cast<std::size_t>(found - xml.begin());
            const std::size_t start = std::min(xml.rfind('<', at), at);
            const std::string_view element = std::string_view(xml).substr(start, xml.find('>', at) - start);
            if (const std::size_t visible = element.find(" visible="); visible != std::string_view::npos) {
                xml[start + visible + 1] = '_';
            }
            found = std::ranges::copy(std::string_view("visible='false'"), found).out;
        }
    }
}

const char* mend_for(const osmium::xml_error& error) {
    switch (error.error_code) {
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_PARTIAL_CHAR: return "the map is cut off; download or export it again";
    case XML_ERROR_INVALID_TOKEN:
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING:
        return "the file is damaged or not in the encoding that it declares; save it as UTF-8";
    default: return "mend the XML there, or export the map again";
    }
}

} // namespace

bool looks_like_osm(std::string_view bytes) {
    return is_pbf(bytes) || is_compressed(bytes) || bytes.substr(0, 4096).find("<osm") != std::string_view::npos;
}

OsmData read_osm(File file) {
    const std::string& path = file.name;
    std::string& bytes = file.bytes;
    const std::string format = format_of(path, bytes);
    OsmData data;
    try {
        check_osm_size(file, format);
        if (format == "osm") {
            hide_deleted(bytes);
        }
        osmium::io::Reader reader(osmium::io::File(bytes.data(), bytes.size(), format), osmium::osm_entity_bits::nwr);
        Collector collector(data);
        osmium::apply(reader, collector);
        reader.close();
    } catch (const osmium::xml_error& error) {
        throw Failure(fmt::format("{}:{}:{}: {}; {}", path, std::max<std::uint64_t>(error.line, 1), error.column + 1,
                                  error.error_string, mend_for(error)));
    } catch (const Failure&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::system_error& error) {
        throw Failure(
            fmt::format("{}: cannot start the threads that read it ({}); free some memory", path, error.what()));
    } catch (const std::exception& error) {
        throw Failure(
            fmt::format("{}: the map is cut off or damaged ({}); download or export it again", path, error.what()));
    }
    return data;
}

} // namespace populace::tools

// Reads PBF with libosmium, and explains its errors.
#include "common/failure.hpp"
#include "import/osm/readers.hpp"
#include "import/osm/size.hpp"

#include <fmt/core.h>
#include <osmium/io/pbf_input.hpp>
#include <osmium/osm.hpp>

namespace populace::tools {
namespace {

std::optional<OsmData::Location> from_osmium(osmium::Location location) {
    return location.valid() ? std::optional(OsmData::Location{location.lon(), location.lat()}) : std::nullopt;
}

OsmObject from_osmium(const osmium::OSMObject& source) {
    OsmObject object{.id = source.id(), .version = source.version(), .deleted = !source.visible()};
    for (const osmium::Tag& tag : source.tags()) {
        object.tags.all[tag.key()] = tag.value();
    }
    if (source.type() == osmium::item_type::node) {
        object.location = from_osmium(static_cast<const osmium::Node&>(source).location());
    } else if (source.type() == osmium::item_type::way) {
        object.type = OsmObject::Type::way;
        for (const osmium::NodeRef& node : static_cast<const osmium::Way&>(source).nodes()) {
            object.points.push_back({node.ref(), from_osmium(node.location())});
        }
    } else {
        object.type = OsmObject::Type::relation;
        for (const osmium::RelationMember& member : static_cast<const osmium::Relation&>(source).members()) {
            if (member.type() == osmium::item_type::way) {
                object.members.push_back({member.ref(), std::string_view(member.role()) == "inner"});
            }
        }
    }
    return object;
}

} // namespace

void read_osm_pbf(const File& file, OsmCollector& collector) {
    try {
        check_pbf_size(file);
        osmium::io::Reader reader(osmium::io::File(file.bytes.data(), file.bytes.size(), "pbf"),
                                  osmium::osm_entity_bits::nwr);
        while (const osmium::memory::Buffer buffer = reader.read()) {
            for (const osmium::OSMObject& object : buffer.select<osmium::OSMObject>()) {
                collector.add(from_osmium(object));
            }
        }
        reader.close();
    } catch (const Failure&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::system_error& error) {
        throw Failure(
            fmt::format("{}: cannot start the threads that read it ({}); free some memory", file.name, error.what()));
    } catch (const std::exception& error) {
        throw Failure(fmt::format("{}: the map is cut off or damaged ({}); download or export it again", file.name,
                                  error.what()));
    }
}

} // namespace populace::tools

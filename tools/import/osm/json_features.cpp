// Turns GeoJSON features, as overpass turbo and `osmium export` write them, back into nodes, ways and multipolygons.
#include "import/osm/json_objects.hpp"

#include <charconv>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

namespace populace::tools {
namespace {

using nlohmann::json;

/// Sets the type and id from a name such as "way/12" or "w12". osmium's "a24" and "a25" are the areas of way 12 and of
/// relation 12.
void identify(OsmObject& object, std::string_view name) {
    const std::size_t digits = std::min(name.find_first_of("-0123456789"), name.size());
    const std::string_view type = name.substr(0, digits);
    const char* const end = std::to_address(name.end());
    std::int64_t id = 0;
    const auto read = std::from_chars(std::to_address(name.begin()) + digits, end, id);
    if (read.ec != std::errc{} || read.ptr != end || id <= 0) {
        return;
    }
    if (type == "node/" || type == "n") {
        object = {.type = OsmObject::Type::node, .id = id};
    } else if (type == "way/" || type == "w") {
        object = {.type = OsmObject::Type::way, .id = id};
    } else if (type == "relation/" || type == "r") {
        object = {.type = OsmObject::Type::relation, .id = id};
    } else if (type == "a") {
        object = {.type = id % 2 == 0 ? OsmObject::Type::way : OsmObject::Type::relation, .id = id / 2};
    }
}

/// An id belongs to one type of object, so it is dropped if the type changes.
void retype(OsmObject& object, OsmObject::Type type) {
    if (object.type != type) {
        object.type = type;
        object.id.reset();
    }
}

OsmData::Location location_at(const json& position) {
    return osm_location(position.at(0).get<double>(), position.at(1).get<double>());
}

std::vector<OsmObject::Point> points_along(const json& line) {
    std::vector<OsmObject::Point> points;
    for (const json& position : line) {
        points.push_back({std::nullopt, location_at(position)});
    }
    return points;
}

/// The hash does not depend on where the ring starts or which way it runs.
std::size_t hash_of_ring(const OsmObject& way) {
    std::set<std::pair<double, double>> corners;
    for (const OsmObject::Point& point : way.points) {
        corners.emplace(point.location->longitude, point.location->latitude);
    }
    std::string text;
    for (const auto& [longitude, latitude] : corners) {
        fmt::format_to(std::back_inserter(text), "{} {} ", longitude, latitude);
    }
    for (const auto& [key, value] : way.tags.all) {
        fmt::format_to(std::back_inserter(text), "{}={} ", key, value);
    }
    return std::hash<std::string>{}(text);
}

} // namespace

void GeoJsonFeatures::add(const json& feature) {
    const json& properties = member_of(feature, "properties");
    OsmObject object;
    for (const json* name : {&member_of(feature, "id"), &member_of(properties, "@id")}) {
        if (name->is_string()) {
            identify(object, name->get<std::string>());
        } else if (const json& type = member_of(properties, "@type");
                   type.is_string() && name == &member_of(properties, "@id")) {
            identify(object, fmt::format("{}/{}", type.get<std::string>(), name->dump()));
        }
    }
    const json& nested = member_of(properties, "tags");
    object.tags = tags_in(nested.is_object() ? nested : properties);
    add_geometry(feature.at("geometry"), object);
}

void GeoJsonFeatures::add_geometry(const json& geometry, const OsmObject& named) {
    if (geometry.is_null()) {
        return;
    }
    const std::string type = geometry.at("type").get<std::string>();
    const json& parts = geometry.at(type == "GeometryCollection" ? "geometries" : "coordinates");
    if (type == "Point") {
        add_point(parts, named);
    } else if (type == "LineString") {
        add_line(parts, named, false);
    } else if (type == "Polygon") {
        add_polygons(json::array({parts}), named);
    } else if (type == "MultiPolygon") {
        add_polygons(parts, named);
    } else if (type == "MultiPoint" || type == "MultiLineString" || type == "GeometryCollection") {
        OsmObject each = named;
        for (const json& part : parts) {
            if (type == "MultiPoint") {
                add_point(part, each);
            } else if (type == "MultiLineString") {
                add_line(part, each, false);
            } else {
                add_geometry(part, each);
            }
            each.id.reset();
        }
    } else {
        throw BadOsmObject(fmt::format("GeoJSON has no geometry of type {:.40}; export the map again", type));
    }
}

void GeoJsonFeatures::add_point(const json& position, OsmObject object) {
    const OsmData::Location location = location_at(position);
    if (object.id && object.type != OsmObject::Type::node) {
        object.box = {location, location};
    } else {
        retype(object, OsmObject::Type::node);
        object.location = location;
    }
    collector_->add(std::move(object));
}

void GeoJsonFeatures::add_line(const json& line, OsmObject object, bool is_area) {
    retype(object, OsmObject::Type::way);
    object.points = points_along(line);
    // osmium writes a closed way twice, as a line and as an area. Both get one id, and the line counts as the newer.
    if (!object.id && line.size() > 2 && line.front() == line.back()) {
        const auto [known, is_new] = ring_ids_.try_emplace(hash_of_ring(object));
        if (is_new) {
            known->second = collector_->fresh_id();
        }
        object.id = known->second;
    }
    object.version = is_area ? 1 : 2;
    if (is_area && !object.tags["highway"].empty()) {
        object.tags.all.try_emplace("area", "yes");
    }
    collector_->add(std::move(object));
}

void GeoJsonFeatures::add_polygons(const json& polygons, OsmObject object) {
    if (polygons.size() == 1 && polygons.at(0).size() == 1 && object.type != OsmObject::Type::relation) {
        add_line(polygons.at(0).at(0), std::move(object), true);
        return;
    }
    retype(object, OsmObject::Type::relation);
    object.tags.all.try_emplace("type", "multipolygon");
    for (const json& rings : polygons) {
        for (std::size_t i = 0; i < rings.size(); ++i) {
            object.members.push_back({std::nullopt, i > 0, points_along(rings.at(i))});
        }
    }
    collector_->add(std::move(object));
}

} // namespace populace::tools

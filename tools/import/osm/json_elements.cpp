// Reads the nodes, ways and relations in the JSON of Overpass and of OpenStreetMap's API.
#include "import/osm/json_objects.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace populace::tools {
namespace {

using nlohmann::json;

std::optional<std::int64_t> whole_in(const json& value) {
    if (value.is_null()) {
        return std::nullopt;
    }
    constexpr double largest = 9e15; // A double holds every whole number up to this.
    if (!value.is_number_integer() &&
        (std::abs(value.get<double>()) > largest || value.get<double>() != std::floor(value.get<double>()))) {
        throw BadOsmObject(fmt::format("this has {} for an id or a version; give a whole number", value.dump()));
    }
    return value.get<std::int64_t>();
}

std::optional<OsmData::Location> location_in(const json& object, const char* lon = "lon", const char* lat = "lat") {
    if (member_of(object, lon).is_null() && member_of(object, lat).is_null()) {
        return std::nullopt;
    }
    return osm_location(object.at(lon).get<double>(), object.at(lat).get<double>());
}

/// A way lists the ids of its nodes, their coordinates, or both side by side.
std::vector<OsmObject::Point> points_in(const json& way) {
    const json& nodes = member_of(way, "nodes");
    const json& geometry = member_of(way, "geometry");
    if (!nodes.empty() && !geometry.empty() && nodes.size() != geometry.size()) {
        throw BadOsmObject(R"(this way's "nodes" and "geometry" differ in length; download the map again)");
    }
    std::vector<OsmObject::Point> points(std::max(nodes.size(), geometry.size()));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        points[i].id = whole_in(nodes.at(i));
    }
    for (std::size_t i = 0; i < geometry.size(); ++i) {
        points[i].location = location_in(geometry.at(i));
    }
    return points;
}

} // namespace

const json& member_of(const json& object, const char* key) {
    static const json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

OsmData::Tags tags_in(const json& object) {
    OsmData::Tags tags;
    for (const auto& [key, value] : object.items()) {
        if (key.starts_with('@')) {
            continue;
        }
        if (value.is_string()) {
            tags.all[key] = value.get<std::string>();
        } else if (value.is_number()) {
            tags.all[key] = fmt::format("{}", value.get<double>());
        } else if (value.is_boolean()) {
            tags.all[key] = value.get<bool>() ? "yes" : "no";
        }
    }
    return tags;
}

void add_element(const json& element, OsmCollector& collector) {
    if (const json& error = member_of(element, "error"); error.is_string()) {
        collector.add_remark("error: " + error.get<std::string>());
        return;
    }
    // Overpass also lists areas and counts, which are no part of the map.
    const std::optional<OsmObject::Type> type = osm_type_of(element.at("type").get<std::string>());
    if (!type) {
        return;
    }
    OsmObject object{.type = *type,
                     .id = whole_in(member_of(element, "id")),
                     .version = whole_in(member_of(element, "version")).value_or(0),
                     .deleted = member_of(element, "visible") == false,
                     .tags = tags_in(member_of(element, "tags")),
                     .location = location_in(element),
                     .points = points_in(element)};
    const json& bounds = member_of(element, "bounds");
    if (const std::optional<OsmData::Location> low = location_in(bounds, "minlon", "minlat")) {
        object.box = {*low, location_in(bounds, "maxlon", "maxlat").value_or(*low)};
    } else if (const std::optional<OsmData::Location> centre = location_in(member_of(element, "center"))) {
        object.box = {*centre, *centre};
    }
    for (const json& member : member_of(element, "members")) {
        if (member.at("type") == "way") {
            object.members.push_back(
                {whole_in(member_of(member, "ref")), member_of(member, "role") == "inner", points_in(member)});
        }
    }
    collector.add(std::move(object));
}

} // namespace populace::tools

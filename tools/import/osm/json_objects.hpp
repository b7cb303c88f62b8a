// Turns the items of a map in JSON into objects. A malformed item throws BadOsmObject or one of nlohmann's exceptions.
#pragma once

#include "import/osm/collector.hpp"

#include <nlohmann/json_fwd.hpp>

namespace populace::tools {

/// Returns an object's member, or null if it has none of that name.
const nlohmann::json& member_of(const nlohmann::json& object, const char* key);
/// Returns the members that are texts, numbers or booleans as tags, except those whose keys start with '@'.
OsmData::Tags tags_in(const nlohmann::json& object);

/// Adds an item of the "elements" of Overpass or the API.
void add_element(const nlohmann::json& element, OsmCollector& collector);

/// Adds GeoJSON features whose properties are OpenStreetMap's tags.
class GeoJsonFeatures {
public:
    explicit GeoJsonFeatures(OsmCollector& collector) : collector_(&collector) {}
    void add(const nlohmann::json& feature);

private:
    void add_geometry(const nlohmann::json& geometry, const OsmObject& named);
    void add_point(const nlohmann::json& position, OsmObject object);
    void add_line(const nlohmann::json& line, OsmObject object, bool is_area);
    void add_polygons(const nlohmann::json& polygons, OsmObject object);

    OsmCollector* collector_;
    std::unordered_map<std::size_t, std::int64_t> ring_ids_; ///< By the hash of a closed way's points and tags.
};

} // namespace populace::tools

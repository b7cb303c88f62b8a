// The readers of OpenStreetMap's formats. Each passes a file's objects to a collector, or throws Failure.
#pragma once

#include "import/osm/collector.hpp"

namespace populace::tools {

void read_osm_pbf(const File& file, OsmCollector& collector);
/// Reads the XML of the website, of editors and of Overpass.
void read_osm_xml(const File& file, OsmCollector& collector);
/// Reads the JSON of Overpass and of the API, and GeoJSON.
void read_osm_json(File file, OsmCollector& collector);
/// Returns whether the start of a text has the keys of those kinds of JSON.
bool starts_like_osm_json(std::string_view text);

} // namespace populace::tools

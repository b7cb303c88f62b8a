// Maps OpenStreetMap's tags to the built-in city's kinds of place. docs/import.md lists the mapping.
#pragma once

#include "import/osm/file.hpp"

#include <optional>

namespace populace::tools {

constexpr std::string_view home_kind = "dwelling";
constexpr std::string_view office_kind = "office";
constexpr std::string_view school_kind = "school";
constexpr std::string_view shop_kind = "shop";

bool is_walkable(const OsmData::Tags& tags);
/// Returns false for tunnels and bridges, which pass buildings without giving access to them.
bool has_frontage(const OsmData::Tags& tags);
double lane_width(const OsmData::Tags& tags);

/// Returns the kind of place for an amenity, a shop or the like, or empty text for anything else.
std::string venue_kind(const OsmData::Tags& tags);

bool has_customers(std::string_view kind);

enum class BuildingUse : std::uint8_t { none, unused, homes, work, school, mixed };
BuildingUse building_use(const OsmData::Tags& tags);
std::optional<double> building_levels(const OsmData::Tags& tags);

/// How the viewer draws an object of the map.
struct Appearance {
    std::string_view look; ///< Empty if the object is not drawn.
    double width = 0;      ///< The width of a line, or 0 for a filled outline.
};
Appearance appearance_of(const OsmData::Tags& tags);

} // namespace populace::tools

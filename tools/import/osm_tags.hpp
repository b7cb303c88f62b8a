#pragma once

#include "import/osm_file.hpp"

#include <optional>

/// What OpenStreetMap's tags mean in terms of the city's kinds of place. docs/import.md lists the mapping.
namespace populace::tools {

constexpr std::string_view home_kind = "dwelling";
constexpr std::string_view office_kind = "office";
constexpr std::string_view school_kind = "school";
constexpr std::string_view shop_kind = "shop";

bool is_walkable(const OsmData::Tags& tags);
/// False for tunnels and bridges, which pass buildings without reaching them.
bool has_frontage(const OsmData::Tags& tags);
double lane_width(const OsmData::Tags& tags);

/// The kind of an amenity, shop or the like; empty for anything else.
std::string venue_kind(const OsmData::Tags& tags);

bool has_customers(std::string_view kind);

enum class BuildingUse : std::uint8_t { none, unused, homes, work, school, mixed };
BuildingUse building_use(const OsmData::Tags& tags);
std::optional<double> building_levels(const OsmData::Tags& tags);

/// How the viewer draws something.
struct Appearance {
    std::string_view look; ///< Empty for not at all.
    double width = 0;      ///< 0 for an outline.
};
Appearance appearance_of(const OsmData::Tags& tags);

} // namespace populace::tools

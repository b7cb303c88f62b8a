// Maps OpenStreetMap's tags to the built-in city's kinds of place. docs/import.md lists the mapping.
#pragma once

#include "import/osm/file.hpp"

#include <optional>

namespace populace::tools {

constexpr std::string_view home_kind = "dwelling";
constexpr std::string_view office_kind = "office";
constexpr std::string_view school_kind = "school";
constexpr std::string_view shop_kind = "shop";

/// Returns whether the value is in a space-separated list of words.
bool among(std::string_view value, std::string_view words);
/// Reads a length such as `12`, `12,5`, `12 m`, `40 ft` or `7'4"`. Returns nothing if the text is no length, or if the
/// length is not from `least` to `most` metres.
std::optional<double> metres_of(std::string_view text, double least, double most);

/// Returns the kind of place for an amenity, a shop or the like, or empty text for anything else.
std::string venue_kind(const OsmData::Tags& tags);

bool has_customers(std::string_view kind);
/// Returns whether a venue is closed to the public, as a private garden is.
bool is_private_venue(const OsmData::Tags& tags);
/// Returns whether the object is a venue that is vacant, has closed down or has yet to open.
bool is_disused_venue(const OsmData::Tags& tags);
/// Returns whether a venue is of a kind that leaves the storeys above it to others: a bakery, but not a hospital.
bool fits_a_ground_floor(const OsmData::Tags& tags);

enum class BuildingUse : std::uint8_t { none, unused, homes, work, school, mixed };
/// Returns `unused` for a building that stands but has no homes or desks, and `none` where no building stands.
BuildingUse building_use(const OsmData::Tags& tags);
/// Returns whether the object is a building that is planned or gone.
bool is_absent_building(const OsmData::Tags& tags);
std::optional<double> building_levels(const OsmData::Tags& tags);

/// How the viewer draws an object of the map that is no obstacle.
struct Appearance {
    std::string_view look; ///< Empty if the object is not drawn.
    double width = 0;      ///< The width of a line, or 0 for a filled outline.
};
Appearance appearance_of(const OsmData::Tags& tags);

} // namespace populace::tools

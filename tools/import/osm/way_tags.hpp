// What OpenStreetMap's tags say about walking: which ways and gates are open, what a road is like, and what is solid.
// The rules follow the wiki's defaults for access, and the foot profiles of OSRM and GraphHopper.
#pragma once

#include "import/osm/file.hpp"

#include <array>
#include <optional>

namespace populace::tools::osm {

using Tags = OsmData::Tags;

enum class WayClass : std::uint8_t {
    none,
    footway, ///< Walkers have all of it.
    shared,  ///< Walkers and traffic share it, as in a driveway or a living street.
    road     ///< A carriageway between kerbs.
};

WayClass class_of(const Tags& tags);
/// Returns why nobody walks on or beside the way, for the import's summary, or empty text if they may.
std::string why_barred(const Tags& tags);
/// Returns what else the tags of a walkable way say that would change walks, but is not modelled, or empty text.
std::string_view what_is_ignored(const Tags& tags);
/// Returns whether a closed way or a multipolygon is open ground, such as a square, rather than a loop.
bool is_square(const Tags& tags);
/// Returns whether a node is a gate or another barrier that walkers may not pass.
bool bars_walkers(const Tags& node);
/// Returns the way's layer: 0 on the ground, more on a bridge or an upper floor, and less in a tunnel.
int layer_of(const Tags& tags);
/// Returns whether the way is mapped as leading through or under a building.
bool is_passage(const Tags& tags);
/// Returns the metres of width that walkers have on a footway or a shared street.
double walking_width(const Tags& tags);

enum class Sidewalk : std::uint8_t { unknown, yes, no, separate };

struct RoadTags {
    double width = 0;
    bool has_width = false; ///< The width is the map's own.
    std::array<int, 2> lanes{};
    double speed = 0; ///< Metres a second.
    bool is_roundabout = false;
    bool is_main = false;                ///< It is tertiary or greater.
    std::array<Sidewalk, 2> sidewalks{}; ///< On the left and on the right.
};

RoadTags road_tags(const Tags& tags);

enum class Crossing : std::uint8_t { none, forbidden, unpainted, unknown, painted, signalled };

/// Returns what kind of crossing a node or a way is.
Crossing crossing_of(const Tags& tags);
bool has_signals(const Tags& node);

/// A line that nobody can walk through.
struct Barrier {
    std::string_view look; ///< Rails are drawn as the map has them, without gaps.
    double width = 0;
    double height = 0;    ///< That up to which it blocks sight.
    bool may_open = true; ///< A path to a door may be led through it, as through a garden gate.
};

std::optional<Barrier> barrier_of(const Tags& tags);
bool is_water(const Tags& tags);
/// Returns false for a building that people can walk under or over, such as a roof or an underground station.
bool is_solid_building(const Tags& tags);
/// Returns 0 for a node that is no way in, and otherwise more the likelier it is to be a building's front door.
int rank_of_entrance(const Tags& node);

} // namespace populace::tools::osm

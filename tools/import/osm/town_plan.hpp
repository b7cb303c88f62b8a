// The stages that turn OpenStreetMap data into a town.
#pragma once

#include "import/osm/file.hpp"

#include <optional>

namespace populace::tools {

/// A map in metres, ready to be written as a world.
struct TownPlan {
    struct Point {
        double x = 0; ///< Metres east of the origin.
        double y = 0; ///< Metres north of the origin.
    };
    struct Lane {
        std::string key;
        double width = 0;
        bool frontage = true;
        std::vector<Point> points;
    };
    struct Place {
        std::string key;
        std::string name;
        std::vector<std::string> kinds;
        Point position;
        std::optional<std::string> open{};
        std::optional<double> residents{};
        std::optional<double> workers{};
        std::optional<std::size_t> visitors{};
        std::optional<Point> reach{}; ///< Half the size of the place's bounds.
    };

    struct Scenery {
        std::string key;
        std::string_view look;
        double width = 0; ///< The width of a line, or 0 for a filled outline.
        std::vector<Point> points;
    };

    OsmData::Location origin{};
    std::vector<Lane> lanes;
    std::vector<Place> places;
    std::vector<Scenery> scenery;
    std::size_t hours_read = 0;
    /// What was left out, with counts, and what was made up, for the import's summary.
    std::map<std::string, std::size_t> skipped;
    std::vector<std::string> stand_ins;

    Point project(OsmData::Location location) const;
};

/// Joins ways into rings, whichever direction each way runs. A closed ring ends with its first point.
std::vector<std::vector<TownPlan::Point>> rings_of(const OsmData& data, const TownPlan& plan,
                                                   const std::vector<std::int64_t>& ways);

/// Keeps the largest connected network of walkable ways, and sets the origin in the middle of it.
void plan_lanes(const OsmData& data, TownPlan& plan);
/// Adds the buildings and venues that are near the lanes.
void plan_places(const OsmData& data, TownPlan& plan);
/// Adds the outlines of the buildings, water and greenery round the places.
void plan_scenery(const OsmData& data, TownPlan& plan);
/// Enlarges the kinds of venue that are too scarce, for a population far larger than the map's homes hold.
void enlarge_venues(TownPlan& plan, std::size_t people);

} // namespace populace::tools

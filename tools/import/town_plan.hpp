#pragma once

#include "import/osm_file.hpp"

#include <optional>

namespace populace::tools {

/// A map in metres, ready to be written as a world.
struct TownPlan {
    struct Point {
        double x = 0; ///< East of the origin.
        double y = 0; ///< North of it.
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
        std::optional<Point> reach{}; ///< From its position to a corner of its bounds.
    };

    struct Scenery {
        std::string key;
        std::string_view look;
        double width = 0; ///< 0 for an outline.
        std::vector<Point> points;
    };

    OsmData::Location origin{};
    std::vector<Lane> lanes;
    std::vector<Place> places;
    std::vector<Scenery> scenery;
    std::size_t hours_read = 0;
    /// What was left out or made up, and how often.
    std::map<std::string, std::size_t> skipped;
    std::vector<std::string> stand_ins;

    Point project(OsmData::Location location) const;
};

/// Joins ways that may come in pieces, each running either way. A ring that is whole ends with its first point.
std::vector<std::vector<TownPlan::Point>> rings_of(const OsmData& data, const TownPlan& plan,
                                                   const std::vector<std::int64_t>& ways);

/// Keeps the largest connected network of walkable ways, and sets the origin in the middle of it.
void plan_lanes(const OsmData& data, TownPlan& plan);
/// Adds the buildings and venues that are near that network.
void plan_places(const OsmData& data, TownPlan& plan);
/// Adds the outlines of the buildings, water and greenery round those places.
void plan_scenery(const OsmData& data, TownPlan& plan);
/// For far more people than the map was built for: enlarges the venues of which it has too few.
void enlarge_venues(TownPlan& plan, std::size_t people);

} // namespace populace::tools

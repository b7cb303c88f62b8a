// What an OpenStreetMap file becomes: a town in metres, ready to be written as a world.
#pragma once

#include "import/osm/file.hpp"
#include "import/osm/plane.hpp"

#include <array>

namespace populace::tools {

struct TownPlan {
    using Point = osm::Point;

    struct Lane {
        std::string key;
        double width = 0;
        bool frontage = true;
        double length = 0; ///< A longer measure for a way that people avoid, or 0.
        std::vector<Point> points;
    };
    struct Road {
        std::string key;
        double width = 0;
        std::array<int, 2> lanes{};
        double speed = 0;
        bool shared = false;
        std::vector<Point> points;
        std::vector<Point> crossings{};
    };
    struct Light {
        std::string key;
        Point position;
        double radius = 0;
        int offset = 0; ///< Seconds of play.
    };
    struct Solid {
        std::string key;
        double height = 0;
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
        std::string source{};         ///< The node, way or relation that it comes from, such as "w12".
        std::string building{};       ///< The key of the building that it is in, if any.
        std::optional<double> turn{};
        bool is_drawn = true; ///< False for a waste basket or the like, which the viewer has no art for.
    };
    struct Scenery {
        std::string key;
        std::string_view look;
        double width = 0; ///< The width of a line, or 0 for a filled outline.
        std::vector<Point> points;
    };

    OsmData::Location origin{};
    std::vector<Lane> lanes;
    std::vector<Road> roads;
    std::vector<Light> lights;
    std::vector<Solid> solids;
    std::vector<Place> places;
    std::vector<Scenery> scenery;
    std::size_t hours_read = 0;
    /// What was left out and what was supplied, with counts, and what was made up, for the import's summary.
    std::map<std::string, std::size_t> skipped;
    std::map<std::string, std::size_t> supplied;
    std::map<std::string, std::vector<std::string>> examples; ///< A few keys for some of the lines of `skipped`.
    std::vector<std::string> stand_ins;

    void skip(const std::string& what, const std::string& key) {
        constexpr std::size_t few = 3;
        if (++skipped[what] <= few) {
            examples[what].push_back(key);
        }
    }
    Point project(OsmData::Location location) const;
};

/// What becomes of a ring where the file lacks some of its nodes.
enum class Gaps : std::uint8_t { bridged, broken };

/// Joins ways into rings, whichever direction each way runs. A closed ring ends with its first point.
std::vector<std::vector<TownPlan::Point>> rings_of(const OsmData& data, const TownPlan& plan,
                                                   const std::vector<std::int64_t>& ways, Gaps gaps = Gaps::bridged);

/// Plans the whole town. `origin` is that of an earlier import, which is kept if it lies in this map. Throws Failure.
TownPlan plan_town(const OsmData& data, const std::string& file, std::optional<OsmData::Location> origin);
/// Enlarges the kinds of venue that are too scarce, for a population far larger than the map's homes hold.
void enlarge_venues(TownPlan& plan, std::size_t people);
/// Returns the sections of the generated file.
std::string map_text(const TownPlan& plan);

} // namespace populace::tools

// Builds small OpenStreetMap maps in metres, with their origin at latitude and longitude 0.
#pragma once

#include "import/osm/town_plan.hpp"
#include "import/shared/words.hpp"

namespace populace::testing {

/// Tags are written as "key=value key=value". Ways that have a point in common share its node.
class Sketch {
public:
    using Point = tools::osm::Point;

    /// Returns the way's id. They count from 1.
    std::int64_t way(const std::vector<Point>& points, std::string_view tags) {
        tools::OsmData::Way& own = data.ways[std::ssize(data.ways) + 1];
        for (const Point point : points) {
            own.nodes.push_back(id_at(point));
        }
        own.tags = tags_of(tags);
        return std::ssize(data.ways);
    }
    std::int64_t box(Point low, Point high, std::string_view tags) {
        return way({low, {high.x, low.y}, high, {low.x, high.y}, low}, tags);
    }
    std::int64_t node(Point point, std::string_view tags) {
        data.tagged_nodes[id_at(point)] = tags_of(tags);
        return id_at(point);
    }
    tools::TownPlan plan() const { return tools::plan_town(data, "sketch", tools::OsmData::Location{0, 0}); }

    static tools::OsmData::Tags tags_of(std::string_view text) {
        tools::OsmData::Tags tags;
        for (const std::string& tag : tools::split(text, " ")) {
            tags.all[tag.substr(0, tag.find('='))] = tag.substr(tag.find('=') + 1);
        }
        return tags;
    }

    tools::OsmData data;

private:
    std::int64_t id_at(Point point) {
        const std::int64_t id = ids_.try_emplace({point.x, point.y}, std::ssize(ids_) + 1).first->second;
        data.locations[id] = {point.x / 111'319.49, point.y / 110'574.28};
        return id;
    }

    std::map<std::pair<double, double>, std::int64_t> ids_;
};

} // namespace populace::testing

// Turns a map's walkable ways into lanes, and projects its coordinates to metres.
#include "import/osm/tags.hpp"
#include "import/osm/town_plan.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numbers>

namespace populace::tools {
namespace {

/// A part of a way whose nodes are all in the file.
struct Stretch {
    std::string key;
    const OsmData::Tags* tags;
    std::vector<std::int64_t> nodes;
};

std::vector<Stretch> walkable_stretches(const OsmData& data, TownPlan& plan) {
    std::vector<Stretch> stretches;
    const auto known = [&data](std::int64_t node) { return data.locations.contains(node); };
    for (const auto& [id, way] : data.ways) {
        if (!is_walkable(way.tags)) {
            if (!way.tags["highway"].empty()) {
                ++plan.skipped["ways that are not for walking"];
            }
            continue;
        }
        if (!std::ranges::all_of(way.nodes, known)) {
            ++plan.skipped["ways, in part or whole, for nodes that the file lacks"];
        }
        int part = 0;
        for (auto first = way.nodes.begin(); first != way.nodes.end();) {
            const auto last = std::find_if_not(first, way.nodes.end(), known);
            if (last - first >= 2) {
                ++part;
                stretches.push_back(
                    {part == 1 ? fmt::format("w{}", id) : fmt::format("w{}_{}", id, part), &way.tags, {first, last}});
            }
            first = std::find_if(last, way.nodes.end(), known);
        }
    }
    return stretches;
}

class Networks {
public:
    std::int64_t root(std::int64_t node) {
        parents_.try_emplace(node, node);
        while (parents_[node] != node) {
            node = parents_[node] = parents_[parents_[node]];
        }
        return node;
    }
    void join(std::int64_t a, std::int64_t b) {
        const std::int64_t top = root(b);
        parents_[root(a)] = top;
    }

private:
    std::unordered_map<std::int64_t, std::int64_t> parents_;
};

double median(std::vector<double> values) {
    const auto middle = values.begin() + (std::ssize(values) / 2);
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace

TownPlan::Point TownPlan::project(OsmData::Location location) const {
    // Use the WGS 84 ellipsoid's radii of curvature at the origin, which is accurate to 0.1% across a city.
    constexpr double equator = 6'378'137;
    constexpr double eccentricity_squared = 0.00669438;
    constexpr double radian = std::numbers::pi / 180;
    const double sine = std::sin(origin.latitude * radian);
    const double flattening = 1 - (eccentricity_squared * sine * sine);
    const double across = equator / std::sqrt(flattening);
    return {std::remainder(location.longitude - origin.longitude, 360) * radian * across *
                std::cos(origin.latitude * radian),
            (location.latitude - origin.latitude) * radian * across * (1 - eccentricity_squared) / flattening};
}

void plan_lanes(const OsmData& data, TownPlan& plan) {
    std::vector<Stretch> stretches = walkable_stretches(data, plan);
    if (stretches.empty()) {
        return;
    }
    Networks networks;
    for (const Stretch& stretch : stretches) {
        for (const std::int64_t node : stretch.nodes) {
            networks.join(node, stretch.nodes.front());
        }
    }
    std::map<std::int64_t, std::size_t> sizes;
    for (const Stretch& stretch : stretches) {
        sizes[networks.root(stretch.nodes.front())] += stretch.nodes.size();
    }
    const std::int64_t largest =
        std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; })->first;
    if (const std::size_t islands = std::erase_if(
            stretches, [&](const Stretch& each) { return networks.root(each.nodes.front()) != largest; })) {
        plan.skipped["ways that do not join the main network"] = islands;
    }

    std::vector<double> longitudes;
    std::vector<double> latitudes;
    for (const Stretch& stretch : stretches) {
        longitudes.push_back(data.locations.at(stretch.nodes.front()).longitude);
        latitudes.push_back(data.locations.at(stretch.nodes.front()).latitude);
    }
    plan.origin = {median(longitudes), median(latitudes)};
    for (const Stretch& stretch : stretches) {
        TownPlan::Lane& lane = plan.lanes.emplace_back(
            TownPlan::Lane{stretch.key, lane_width(*stretch.tags), has_frontage(*stretch.tags), {}});
        for (const std::int64_t node : stretch.nodes) {
            lane.points.push_back(plan.project(data.locations.at(node)));
        }
    }
}

} // namespace populace::tools

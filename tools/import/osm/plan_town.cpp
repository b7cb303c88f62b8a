// Sets the origin of a map, and takes it through the stages that make a town of it.
#include "common/failure.hpp"
#include "import/osm/streets.hpp"

#include <fmt/core.h>
#include <numbers>

namespace populace::tools {
namespace osm {
namespace {

constexpr double furthest = 900'000;          // metres from the origin
constexpr double longest_network = 3'000'000; // metres of ways

/// Returns the middle of the largest network of open ways, unless the earlier origin lies among them.
OsmData::Location origin_of(const Streets& streets, std::optional<OsmData::Location> earlier) {
    std::map<std::size_t, std::size_t> sizes;
    for (const Way& way : streets.ways) {
        sizes[way.network] += way.is_open ? way.nodes.size() : 0;
    }
    const std::size_t largest =
        std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; })->first;
    std::array<std::vector<double>, 2> degrees;
    for (const Way& way : streets.ways) {
        if (way.is_open && way.network == largest) {
            degrees[0].push_back(streets.data->locations.at(way.nodes.front()).longitude);
            degrees[1].push_back(streets.data->locations.at(way.nodes.front()).latitude);
        }
    }
    const OsmData::Location middle{quantile_of(degrees[0], 0.5, 0), quantile_of(degrees[1], 0.5, 0)};
    constexpr double same_town = 0.05; // degrees
    return earlier && std::hypot(earlier->longitude - middle.longitude, earlier->latitude - middle.latitude) < same_town
               ? *earlier
               : middle;
}

/// Drops the ways that lie too far off, and returns the box round the rest. Throws Failure if the map is too large.
Box check_extent(Streets& streets, const std::string& file) {
    const auto is_far = [&streets](const Way& way) {
        return std::ranges::any_of(streets.line_of(way), [](Point point) { return norm(point) > furthest; });
    };
    const auto nearest = std::ranges::min_element(streets.ways, {}, [&streets](const Way& way) {
        return std::pair(!way.is_open, norm(streets.point_of(way.nodes.front())));
    });
    for (const Way& way : streets.ways) {
        if (way.is_open && way.network == nearest->network && is_far(way)) {
            throw Failure(fmt::format("{}: way {} reaches more than 900 km from the middle; cut out a town first", file,
                                      way.key));
        }
    }
    if (const std::size_t dropped = std::erase_if(streets.ways, is_far)) {
        streets.plan->skipped["ways that do not join the main network"] += dropped;
    }
    Box box;
    double length = 0;
    for (const Way& way : streets.ways) {
        const Line line = streets.line_of(way);
        std::ranges::for_each(line, [&box](Point point) { box.add(point); });
        length += length_of(line);
    }
    if (length > longest_network) {
        throw Failure(fmt::format("{}: this map has {:.0f} km of ways, and the limit is {:.0f}; cut out a smaller part",
                                  file, length / 1000, longest_network / 1000));
    }
    return box;
}

} // namespace
} // namespace osm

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

TownPlan plan_town(const OsmData& data, const std::string& file, std::optional<OsmData::Location> origin) {
    TownPlan plan;
    plan.skipped = data.skipped;
    if (!data.server_error.empty()) {
        plan.stand_ins.push_back(fmt::format("The map is partial: the server stopped with \"{}\". Download it again, "
                                             "with a longer timeout or a smaller area.",
                                             data.server_error));
    }
    const auto refuse = [&] {
        if (!data.server_error.empty()) {
            throw Failure(fmt::format("{}: no street arrived. {}", file, plan.stand_ins.front()));
        }
        throw Failure(fmt::format("{}: this map has no way that people can walk, or is cut off; export an area with "
                                  "streets, together with their nodes",
                                  file));
    };
    osm::Streets streets{&data, &plan};
    streets.ways = osm::read_ways(data, plan);
    if (std::ranges::none_of(streets.ways, &osm::Way::is_open)) {
        refuse();
    }
    plan.origin = osm::origin_of(streets, origin);
    streets.obstacles = osm::find_obstacles(data, plan, osm::check_extent(streets, file).grown(1500));
    lay_mapped_ways(streets);
    fit_roads(streets);
    lay_squares(streets);
    lay_pavements(streets);
    join_loose_ends(streets);
    lay_crossings(streets);
    keep_one_network(streets);
    if (std::ranges::all_of(streets.walks.edges, &osm::Network::Edge::is_gone)) {
        refuse();
    }
    review_walkways(streets);
    plan_places(streets);
    plan_doors(streets);
    add_stand_ins(streets);
    plan_scenery(streets);
    plan_lanes(streets);
    return plan;
}

} // namespace populace::tools

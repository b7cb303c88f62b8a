#include "lanes.hpp"

#include "axes.hpp"
#include "require.hpp"

#include <algorithm>
#include <string>

namespace {

struct Stop {
    std::string key;
    populace_point position;
};

struct Lane {
    std::string key;
    std::vector<populace_point> points;
    float length = 0;
};

/// No other stop is within the circle that has these two at its ends. Such pairs join up all the stops.
bool are_neighbours(const Stop& a, const Stop& b, const std::vector<Stop>& stops) {
    const populace_point middle{(a.position.x + b.position.x) / 2, (a.position.y + b.position.y) / 2, 0};
    return std::none_of(stops.begin(), stops.end(), [&](const Stop& other) {
        return &other != &a && &other != &b && distance(other.position, middle) < distance(a.position, middle);
    });
}

Lane measure(const Navmesh& navmesh, const Stop& from, const Stop& to) {
    Lane lane{from.key + " to " + to.key, navmesh.find_path(from.position, to.position)};
    require(lane.points.size() >= 2, "find a path between two places");
    for (size_t i = 1; i < lane.points.size(); ++i) {
        lane.length += distance(lane.points[i - 1], lane.points[i]);
    }
    // Lanes join only where they share a point, and the navmesh may have moved these two.
    lane.points.front() = from.position;
    lane.points.back() = to.position;
    return lane;
}

std::vector<Lane> plan_lanes(populace::World& world, const Navmesh& navmesh) {
    std::vector<Stop> stops;
    for (const populace_place id : *world.get_places()) {
        // The cellar needs no lanes: it is an open floor, which its door joins to the rest.
        if (const populace_place_info place = *world.get_place(id); std::string_view(place.area) == "outdoors") {
            stops.push_back({place.key, place.position});
        }
    }
    std::vector<Lane> lanes;
    for (size_t a = 0; a < stops.size(); ++a) {
        for (size_t b = 0; b < a; ++b) {
            if (are_neighbours(stops[a], stops[b], stops)) {
                lanes.push_back(measure(navmesh, stops[a], stops[b]));
            }
        }
    }
    return lanes;
}

} // namespace

void lay_lanes(populace::World& world, const Navmesh& navmesh) {
    std::vector<Lane> lanes = plan_lanes(world, navmesh);
    // A lane without points is removed, so ours replace those of the files.
    for (const populace_lane_info& written : *world.get_lanes()) {
        lanes.push_back({written.key, {}});
    }
    std::vector<populace_lane_def> defs;
    for (const Lane& lane : lanes) {
        auto def = populace::sized<populace_lane_def>();
        def.key = lane.key.c_str();
        def.points = lane.points.data();
        def.point_count = lane.points.size();
        def.length = lane.length;
        defs.push_back(def);
    }
    require(world.put_lanes(defs.data(), defs.size()), "put the lanes");
}

// Finds the roads near a point, and fits their widths to the map. Few roads have a `width`, so it is judged from the
// lanes, and then from how far off the sidewalks and the walls are.
#include "import/osm/streets.hpp"

namespace populace::tools::osm {
namespace {

constexpr double out_of_sight = 18; // metres from the middle of a road

/// The metres from the middle of a road to what is beside it, on one side.
struct Room {
    double to_sidewalk = out_of_sight;
    double to_wall = out_of_sight;
};

Room room_at(const Streets& streets, const Way& way, const Station& station, double side) {
    Room room;
    const Segment ray{station.point, station.point + (left_of(station.direction) * (side * out_of_sight))};
    for (const Obstacles::Meeting& meeting : streets.obstacles.meetings(ray)) {
        if (!meeting.is_fence && way.layer == 0) {
            room.to_wall = std::min(room.to_wall, norm(meeting.point - ray.from));
        }
    }
    for (const Network::Hit& hit : streets.walks.hits_of(ray)) {
        const Style& style = streets.style_of(hit);
        if (style.kind == Kind::footway && style.layer == way.layer && hit.distance > 1 &&
            streets.walks.segment(hit.edge).runs_along(station.direction)) {
            room.to_sidewalk = std::min(room.to_sidewalk, hit.distance);
        }
    }
    return room;
}

/// Returns the room that the way has on each side, along most of its length.
std::array<Room, 2> room_beside(const Streets& streets, const Way& way) {
    const Line line = streets.line_of(way);
    const int count = std::clamp(static_cast<int>(length_of(line) / 5), 1, 40);
    std::array<Room, 2> rooms;
    for (const std::size_t side : {0U, 1U}) {
        std::vector<double> sidewalks;
        std::vector<double> walls;
        for (int i = 0; i < count; ++i) {
            const Room room =
                room_at(streets, way, station_at(line, length_of(line) * (i + 0.5) / count), side == 0 ? 1 : -1);
            sidewalks.push_back(room.to_sidewalk);
            walls.push_back(room.to_wall);
        }
        rooms.at(side) = {quantile_of(sidewalks, 0.2, 0), quantile_of(walls, 0.3, 0)};
    }
    return rooms;
}

void fit_road(const Streets& streets, Way& way) {
    constexpr double half_a_sidewalk = 1.3;
    constexpr double for_parking = 2.2;
    const std::array<Room, 2> rooms = room_beside(streets, way);
    const double to_wall = std::min(rooms[0].to_wall, rooms[1].to_wall);
    const double to_sidewalk = std::min(rooms[0].to_sidewalk, rooms[1].to_sidewalk);
    const bool has_none = way.road.sidewalks == std::array{Sidewalk::no, Sidewalk::no};
    const bool is_rural = way.road.speed > 19 && way.road.sidewalks == std::array{Sidewalk::unknown, Sidewalk::unknown};
    way.pavement = way.road.is_main ? 2.5 : 2;
    if (has_none || is_rural) {
        way.pavement = 1; // the verge
    }
    double half = way.to_kerb();
    if (!way.road.has_width && std::max(rooms[0].to_sidewalk, rooms[1].to_sidewalk) < half + 7) {
        half += for_parking;
    }
    half = std::min({half, to_sidewalk - half_a_sidewalk, to_wall - way.pavement - 0.2});
    way.road.width = std::round(20 * std::max(half, std::min(way.to_kerb(), way.road.is_main ? 2.25 : 1.5))) / 10;
    way.pavement = std::round(10 * std::clamp(to_wall - way.to_kerb() - 0.2, 1.0, way.pavement)) / 10;
}

/// Widens a pedestrian street that has no `width` until it nearly reaches the walls or the kerbs.
void fit_pedestrian_street(Streets& streets, std::size_t row) {
    const Way& way = streets.ways[row];
    const std::array<Room, 2> rooms = room_beside(streets, way);
    if (std::max(rooms[0].to_wall, rooms[1].to_wall) >= out_of_sight) {
        return;
    }
    const double width = std::clamp(std::floor(2 * std::min(rooms[0].to_wall, rooms[1].to_wall)) - 3, 2.0, 14.0);
    for (const std::size_t edge : streets.walks.within(Box::of(streets.line_of(way)))) {
        if (Style& style = streets.walks.edges[edge].style; style.way == row) {
            style.width = width;
        }
    }
}

} // namespace

std::optional<Streets::Kerb> Streets::kerb_near(Point point, int layer, double reach) const {
    std::optional<Kerb> found;
    for (const std::size_t edge : roads.within(Box::round(point, std::max(reach + widest, 0.0)))) {
        const Way& way = way_of_road(edge);
        const Point middle = roads.segment(edge).nearest(point);
        if (const double gap = norm(middle - point) - way.to_kerb();
            way.type == WayClass::road && way.layer == layer && gap < reach) {
            reach = gap;
            found = {edge, &way, middle, gap};
        }
    }
    return found;
}

std::vector<Network::Hit> Streets::roads_across(const Segment& segment, int layer) const {
    std::vector<Network::Hit> hits = roads.hits_of(segment);
    std::erase_if(hits, [&](const Network::Hit& hit) {
        return way_of_road(hit.edge).type != WayClass::road || way_of_road(hit.edge).layer != layer;
    });
    return hits;
}

void share_if_narrow(const Streets& streets, Way& way) {
    const std::array<Room, 2> rooms = room_beside(streets, way);
    const auto [nearer, further] = std::minmax(rooms[0].to_wall, rooms[1].to_wall);
    if (further < (way.road.is_main ? 2.9 : 3.2) || (nearer < 2.3 && !way.road.is_main)) {
        way.type = WayClass::shared;
        way.road.width = std::clamp((std::floor(4 * nearer) / 2) - 0.5, 1.5, way.road.width);
    }
}

void fit_roads(Streets& streets) {
    for (std::size_t row = 0; row < streets.ways.size(); ++row) {
        Way& way = streets.ways[row];
        if (way.type == WayClass::road) {
            fit_road(streets, way);
            streets.widest = std::max(streets.widest, way.to_pavement());
        } else if (!way.is_square && (*way.tags)["highway"] == "pedestrian" && (*way.tags)["width"].empty()) {
            fit_pedestrian_street(streets, row);
        }
    }
}

} // namespace populace::tools::osm

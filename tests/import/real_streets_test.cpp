// Judges where people walk in real towns against the map's own geometry, which is read here apart from the importer.
#include "import/osm/tags.hpp"
#include "import/osm/town_plan.hpp"
#include "support.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

namespace osm = tools::osm;

class Survey {
public:
    Survey(const tools::OsmData& data, tools::OsmData::Location origin) {
        tools::TownPlan plan;
        plan.origin = origin;
        for (const auto& [id, polygon] : data.multipolygons) {
            std::vector<std::int64_t> ways = polygon.outer;
            ways.insert(ways.end(), polygon.inner.begin(), polygon.inner.end());
            add(polygon.tags, rings_of(data, plan, ways, tools::Gaps::broken));
        }
        for (const auto& [id, way] : data.ways) {
            add(way.tags, rings_of(data, plan, {id}, tools::Gaps::broken));
        }
    }

    bool is_in_building(osm::Point point) const { return buildings_.hold(point) && passages_.distance(point) > 2.5; }
    bool is_in_water(osm::Point point) const {
        return water_.hold(point) && point.z < 0.1 && bridges_.distance(point) > 3;
    }
    double to_main_road(osm::Point point) const { return main_roads_.distance(point); }

private:
    struct Areas {
        std::vector<osm::Region> regions;
        osm::Index index{64};

        bool hold(osm::Point point) const {
            return std::ranges::any_of(index.within({point, point}),
                                       [&](std::size_t row) { return holds(regions[row], point); });
        }
    };
    struct Lines {
        std::vector<osm::Segment> segments;
        osm::Index index;

        double distance(osm::Point point) const {
            double least = 100;
            for (const std::size_t row : index.within(osm::Box::round(point, 10))) {
                least = std::min(least, segments[row].distance(point));
            }
            return least;
        }
    };

    void add(const tools::OsmData::Tags& tags, const std::vector<osm::Line>& lines) {
        const auto says = [&tags](std::string_view key) { return !tags[key].empty() && tags[key] != "no"; };
        if (const bool is_building = says("building") && tags["building"] != "roof";
            is_building || tags["natural"] == "water") {
            if (!lines.empty() && std::ranges::all_of(lines, [](const osm::Line& line) {
                    return line.size() > 3 && line.front() == line.back();
                })) {
                Areas& areas = is_building ? buildings_ : water_;
                for (const osm::Line& ring : lines) {
                    areas.index.add(osm::Box::of(ring), areas.regions.size());
                }
                areas.regions.push_back(lines);
            }
        }
        const bool is_covered = says("tunnel") || says("covered");
        for (const auto& [into, is_one] :
             {std::pair{&passages_, is_covered},
              {&bridges_, says("bridge")},
              {&main_roads_, !is_covered && tools::among(tags["highway"], "trunk primary secondary tertiary")}}) {
            for (const osm::Line& line : is_one&& says("highway") ? lines : std::vector<osm::Line>{}) {
                for (const osm::Segment& segment : osm::segments_of(line)) {
                    into->index.add(segment, into->segments.size());
                    into->segments.push_back(segment);
                }
            }
        }
    }

    Areas buildings_;
    Areas water_;
    Lines passages_;
    Lines bridges_;
    Lines main_roads_;
};

tools::OsmData::Location origin_in_head(const std::string& text) {
    return {std::stod(text.substr(text.find(", longitude ") + 12, 20)),
            std::stod(text.substr(text.find("of latitude ") + 12, 20))};
}

/// Expects each bench, table and the like, and each of its slots, to be outside the buildings and off the roads.
void expect_furniture_in_the_open(const Town& town, const Survey& survey) {
    const auto roads = tools::ask<populace_road>(populace_get_roads, town.world());
    osm::Index index;
    std::vector<std::pair<osm::Segment, float>> stretches;
    for (const populace_road& road : roads) {
        const auto points = tools::items_of<populace_point>(road.points);
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (points[i].z == 0 && points[i - 1].z == 0) {
                stretches.emplace_back(osm::Segment{{points[i - 1].x, points[i - 1].y}, {points[i].x, points[i].y}},
                                       road.width);
                index.add(stretches.back().first, stretches.size() - 1, road.width);
            }
        }
    }
    std::size_t pieces = 0;
    for (const populace_place place : town.places()) {
        const populace_place_info info = town.place(place);
        if (!tools::among(info.kind, "bench atm shop_window monument terrace pitch")) {
            continue;
        }
        ++pieces;
        std::vector<osm::Point> points{{info.position.x, info.position.y}};
        for (const populace_slot& slot : tools::ask<populace_slot>(populace_get_slots, town.world(), place)) {
            points.push_back({slot.position.x, slot.position.y});
        }
        for (const osm::Point point : points) {
            EXPECT_FALSE(survey.is_in_building(point)) << town.place(place).key;
            EXPECT_TRUE(std::ranges::none_of(index.within({point, point}), [&](std::size_t row) {
                return stretches[row].first.distance(point) < stretches[row].second / 2;
            })) << town.place(place).key;
        }
    }
    EXPECT_GT(pieces, 3U);
}

class RealStreets : public ::testing::TestWithParam<const char*> {};

TEST_P(RealStreets, PeopleKeepToThePavementsAndOutOfBuildingsAndWater) {
    const std::string map = reference_file(GetParam());
    if (map.empty()) {
        GTEST_SKIP() << "POPULACE_REFERENCE_DATA has no " << GetParam();
    }
    const Workshop shop;
    ASSERT_EQ(shop.run("import '" + map + "' -o town --people 600").status, 0);
    const Survey survey(tools::read_osm({map, tools::read_file(map, 10, "")}),
                        origin_in_head(shop.read("town/map.generated.toml")));
    Town town(tools::Setup{tools::read_folder(shop.path("town"))});
    expect_furniture_in_the_open(town, survey);

    town.run_to(at(7.75));
    populace_observer_def eye = observer_at({0, 0, 0}, 100);
    eye.everyone = true;
    tools::require(populace_set_observer(town.world(), 0, &eye));
    std::array<double, 5> counts{};
    auto& [steps, in_buildings, in_water, by_main_roads, in_their_middle] = counts;
    for (int second = 0; second < 400; ++second) {
        town.step(1);
        for (const populace_body& body : town.bodies()) {
            // Those who have gone in by a door are in their building's area.
            if (std::string_view(body.area) != "outdoors") {
                continue;
            }
            const osm::Point point{body.position.x, body.position.y, body.position.z};
            ++steps;
            in_buildings += survey.is_in_building(point) ? 1 : 0;
            in_water += survey.is_in_water(point) ? 1 : 0;
            by_main_roads += survey.to_main_road(point) < 10 ? 1 : 0;
            in_their_middle += survey.to_main_road(point) < 2 ? 1 : 0;
        }
    }
    EXPECT_GT(by_main_roads, 1000);
    EXPECT_LT(in_buildings / steps, 0.005);
    EXPECT_EQ(in_water, 0);
    EXPECT_LT(in_their_middle / by_main_roads, 0.1);
    EXPECT_EQ(town.leaks(), "");
}

INSTANTIATE_TEST_SUITE_P(Maps, RealStreets,
                         ::testing::Values("osm/helsinki.osm.pbf", "osm/neukoelln.osm", "osm/beatty.osm",
                                           "transit/poa_osm.pbf"));

} // namespace
} // namespace populace::testing

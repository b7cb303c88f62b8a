// Where people can walk on an imported map, and where its doors and benches are.
#include "import/osm/way_tags.hpp"
#include "import/osm_sketch.hpp"
#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Key;
using tools::TownPlan;
using Spot = tools::osm::Point;

Town world_of(const TownPlan& plan, const std::string& more = "") { return Town(more + tools::map_text(plan)); }

populace_point at_spot(Spot spot) { return {static_cast<float>(spot.x), static_cast<float>(spot.y), 0}; }

/// The metres of the walk, or -1 if there is none.
double walk_on(const Sketch& map, Spot from, Spot to) {
    const Town town = world_of(map.plan());
    const auto route = town.route(at_spot(from), at_spot(to));
    return route ? route->length : -1;
}

/// A street of 700 m round three sides of a block, whose ends are 100 m apart.
Sketch horseshoe() {
    Sketch map;
    map.way({{0, 0}, {0, 300}, {100, 300}, {100, 0}}, "highway=residential");
    return map;
}

const TownPlan::Place& place_from(const TownPlan& plan, const std::string& source) {
    const auto found = std::ranges::find(plan.places, source, &TownPlan::Place::source);
    if (found == plan.places.end()) {
        throw std::runtime_error("no place comes from " + source);
    }
    return *found;
}

/// Each y at which a lane passes that x.
std::vector<double> lanes_across(const TownPlan& plan, double x) {
    std::vector<double> found;
    for (const TownPlan::Lane& lane : plan.lanes) {
        for (const tools::osm::Segment& segment : tools::osm::segments_of(lane.points)) {
            if (const std::optional<double> share = segment.meets({{x, -50}, {x, 50}})) {
                found.push_back(std::round(segment.at(*share).y * 4) / 4);
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

bool is_solid(const TownPlan& plan, Spot spot) {
    return std::ranges::any_of(plan.solids, [spot](const TownPlan::Solid& each) { return holds(each.points, spot); });
}

TEST(OsmStreets, AnyWayThatItsTagsOpenToWalkersIsWalkable) {
    for (const char* tags : {"highway=cycleway foot=designated", "highway=bridleway foot=yes", "highway=path",
                             "highway=service access=private foot=permissive", "highway=footway access=destination",
                             "man_made=pier", "railway=platform"}) {
        Sketch map = horseshoe();
        map.way({{0, 0}, {100, 0}}, tags);
        EXPECT_NEAR(walk_on(map, {0, 0}, {100, 0}), 100, 0.5) << tags;
    }
}

TEST(OsmStreets, PrivateWaysAndShutGatesAreBarredAndListed) {
    for (const char* tags :
         {"highway=path foot=private", "highway=footway access=no", "highway=cycleway", "highway=path foot=no",
          "highway=construction foot=yes", "highway=motorway", "highway=track access=agricultural;forestry"}) {
        Sketch map = horseshoe();
        map.way({{0, 0}, {100, 0}}, tags);
        EXPECT_GT(walk_on(map, {-4, 20}, {104, 20}), 600) << tags;
        EXPECT_THAT(map.plan().skipped, Contains(Key(HasSubstr("ways")))) << tags;
    }
    for (const auto& [tags, bars] : {std::pair{"barrier=gate access=private", true},
                                     {"barrier=gate locked=yes", true},
                                     {"barrier=fence", true},
                                     {"barrier=gate", false},
                                     {"barrier=bollard", false},
                                     {"barrier=gate access=private foot=yes", false}}) {
        Sketch map = horseshoe();
        map.way({{0, 0}, {50, 0}, {100, 0}}, "highway=footway");
        map.node({50, 0}, tags);
        EXPECT_EQ(walk_on(map, {0, 0}, {100, 0}) > 600, bars) << tags;
    }
}

TEST(OsmStreets, PeopleGoStraightOverASquareAndRoundItsFountain) {
    Sketch map;
    map.way({{-50, 0}, {0, 0}}, "highway=footway");
    map.way({{100, 0}, {150, 0}}, "highway=footway");
    map.way({{0, 0}, {0, 50}, {100, 50}, {100, 0}, {100, -50}, {0, -50}, {0, 0}}, "highway=pedestrian area=yes");
    EXPECT_NEAR(walk_on(map, {0, 0}, {100, 0}), 100, 0.5);
    EXPECT_GE(std::ranges::max(map.plan().lanes, {}, &TownPlan::Lane::width).width, 10);

    map.box({40, -10}, {60, 10}, "natural=water");
    EXPECT_THAT(walk_on(map, {0, 0}, {100, 0}), ::testing::AllOf(::testing::Gt(102), ::testing::Lt(112)));
}

TEST(OsmStreets, ARoadGetsAPavementOnEachSideThatHasNoMappedSidewalk) {
    Sketch map;
    map.way({{0, 0}, {100, 0}, {200, 0}}, "highway=secondary width=8");
    EXPECT_THAT(lanes_across(map.plan(), 50), ::testing::ElementsAre(-5.25, 5.25));

    map.way({{0, 7}, {100, 7}, {200, 7}}, "highway=footway footway=sidewalk");
    map.node({100, 0}, "highway=crossing");
    EXPECT_THAT(lanes_across(map.plan(), 50), ::testing::ElementsAre(-5.25, 7));
    EXPECT_NEAR(walk_on(map, {70, 7}, {70, -5.25}), 72.25, 0.5) << "by the crossing";
}

TEST(OsmStreets, ARoadIsNarrowedSoThatItsPavementsFitBetweenTheWalls) {
    Sketch map;
    map.way({{0, 0}, {100, 0}}, "highway=residential");
    map.box({0, 4}, {100, 14}, "building=house");
    map.box({0, -14}, {100, -4}, "building=house");
    const TownPlan plan = map.plan();
    EXPECT_NEAR(plan.roads.front().width, 3.6, 0.05);
    EXPECT_THAT(lanes_across(plan, 50), ::testing::ElementsAre(-2.75, 2.75));
}

TEST(OsmStreets, EachArmOfAJunctionGetsACrossingAndItsSignals) {
    Sketch map;
    map.way({{-100, 0}, {0, 0}, {100, 0}}, "highway=primary");
    map.way({{0, -100}, {0, 0}, {0, 100}}, "highway=tertiary");
    EXPECT_TRUE(map.plan().lights.empty());
    map.node({0, 0}, "highway=traffic_signals");
    const TownPlan plan = map.plan();
    ASSERT_EQ(plan.lights.size(), 4U);
    EXPECT_EQ(plan.roads[0].crossings.size(), 2U);
    for (const TownPlan::Light& light : plan.lights) {
        const bool is_like_the_first = (std::abs(light.position.x) < 1) == (std::abs(plan.lights[0].position.x) < 1);
        EXPECT_EQ(std::abs(light.offset - plan.lights[0].offset), is_like_the_first ? 0 : 20);
        EXPECT_LT(norm(light.position), 7);
    }
    EXPECT_THAT(world_of(plan).warnings(), ::testing::Not(Contains(HasSubstr("stops nobody"))));
}

TEST(OsmStreets, WalkersWaitAtTheKerbOfAMappedCrossingWhileItIsRed) {
    Sketch map;
    map.way({{-100, 0}, {0, 0}, {100, 0}}, "highway=primary");
    // The crossing bends within the carriageway, as it does at tram lines.
    map.way({{0, -30}, {0.4, -1.5}, {0, 0}, {0, 30}}, "highway=footway footway=crossing");
    map.node({0, 0}, "highway=crossing crossing=traffic_signals");
    TownPlan plan = map.plan();
    ASSERT_EQ(plan.lights.size(), 1U);
    plan.lights.front().offset = 15;
    plan.places = {{"south", "", {"south"}, {0, -30}}, {"north", "", {"north"}, {0, 30}}};
    Town town = world_of(plan, "activities.go = { at = 'north', lasts = '9h' }\nroles.anyone = {}\n"
                               "people.ann.start = 'south'\n");
    town.observe({0, 0, 0}, 100);
    ASSERT_TRUE(town.step_until([&town] { return town.environment().play_time > 34; }));
    EXPECT_NEAR(town.position_of("ann").y, -4.5, 1.5);
    EXPECT_TRUE(town.step_until([&town] { return town.position_of("ann").y > 5; }, 12));
}

TEST(OsmStreets, ARoadKeepsItsDirectionLanesAndSpeed) {
    const auto read = [](std::string_view tags) {
        const tools::osm::RoadTags road = tools::osm::road_tags(Sketch::tags_of(tags));
        return std::tuple(road.lanes[0], road.lanes[1], std::lround(road.speed * 3.6));
    };
    EXPECT_EQ(read("highway=residential"), std::tuple(1, 1, 30));
    EXPECT_EQ(read("highway=primary oneway=yes lanes=3 maxspeed=60"), std::tuple(3, 0, 60));
    EXPECT_EQ(read("highway=primary oneway=-1 lanes=1 maxspeed=25mph"), std::tuple(0, 1, 40));
    EXPECT_EQ(read("highway=secondary lanes=3 lanes:backward=2 maxspeed=DE:rural"), std::tuple(1, 2, 90));
    EXPECT_EQ(read("highway=residential junction=roundabout"), std::tuple(1, 0, 30));

    Sketch map;
    map.way({{100, 0}, {50, 5}, {0, 0}}, "highway=primary oneway=yes lanes=3 maxspeed=36");
    const Town town = world_of(map.plan());
    const auto roads = tools::ask<populace_road>(populace_get_roads, town.world());
    ASSERT_EQ(roads.size(), 1U);
    EXPECT_EQ(std::tuple(roads[0].lanes_forward, roads[0].lanes_backward, roads[0].speed, roads[0].width),
              std::tuple(3U, 0U, 10.0F, 9.0F));
    EXPECT_EQ(tools::items_of<populace_point>(roads[0].points).front().x, 100);
}

TEST(OsmStreets, BridgesLeadOverWaterAndOverRoadsThatTheyDoNotJoin) {
    Sketch map;
    map.way({{-200, 0}, {-40, 0}}, "highway=secondary");
    map.way({{-40, 0}, {40, 0}}, "highway=secondary bridge=yes layer=1");
    map.way({{40, 0}, {200, 0}}, "highway=secondary");
    map.way({{20, -100}, {20, 100}, {200, 100}, {200, 0}}, "highway=residential");
    map.box({-30, -300}, {10, 300}, "natural=water");
    const TownPlan plan = map.plan();
    EXPECT_TRUE(is_solid(plan, {0, 20}));
    const Town town = world_of(plan);
    EXPECT_NEAR(town.route({-100, 4.25F, 0}, {100, 4.25F, 0}).value().length, 201, 1.5);
    EXPECT_GT(town.route({-100, 4.25F, 0}, {16, 30, 0}).value().length, 500) << "there are no steps down from it";
    EXPECT_NEAR(town.route({-10, 4.25F, 4}, {100, 4.25F, 0}).value().length, 110.5, 1.5) << "from on the bridge";
}

TEST(OsmStreets, TheSeaIsSolidOnTheRightOfItsCoastline) {
    Sketch map = horseshoe();
    map.way({{-500, -20}, {50, -25}, {500, -20}}, "natural=coastline");
    const TownPlan plan = map.plan();
    EXPECT_TRUE(is_solid(plan, {50, -40}));
    EXPECT_FALSE(is_solid(plan, {50, -10}));
}

TEST(OsmStreets, ALakeThatTheExtractHasCutIsSolidOnlyBeyondItsBank) {
    Sketch map = horseshoe();
    const std::int64_t lake =
        map.way({{-40, 200}, {-40, -20}, {140, -20}, {140, 200}, {900, -900}, {-40, 200}}, "natural=water");
    map.data.locations.erase(map.data.ways[lake].nodes[4]);
    const TownPlan plan = map.plan();
    EXPECT_TRUE(is_solid(plan, {50, -40}));
    EXPECT_FALSE(is_solid(plan, {50, 100}));
}

TEST(OsmStreets, AFenceIsSolidExceptWhereAPathLeadsThrough) {
    Sketch map = horseshoe();
    map.way({{0, 0}, {100, 0}}, "highway=footway");
    map.way({{50, -30}, {50, 30}}, "barrier=fence");
    const TownPlan plan = map.plan();
    EXPECT_TRUE(is_solid(plan, {50, 5}));
    EXPECT_TRUE(is_solid(plan, {50, -5}));
    EXPECT_FALSE(is_solid(plan, {50, 0}));
}

TEST(OsmStreets, PeopleGoRoundARoundaboutAndCrossItsArms) {
    Sketch map;
    map.way({{0, -15}, {11, -11}, {15, 0}, {11, 11}, {0, 15}, {-11, 11}, {-15, 0}, {-11, -11}, {0, -15}},
            "highway=secondary junction=roundabout");
    for (const Spot arm : {Spot{0, -15}, Spot{15, 0}, Spot{0, 15}, Spot{-15, 0}}) {
        map.way({arm, arm * 8}, "highway=secondary");
    }
    const TownPlan plan = map.plan();
    for (const TownPlan::Lane& lane : plan.lanes) {
        EXPECT_GT(norm(std::ranges::min(lane.points, {}, tools::osm::norm)), 17) << lane.key;
    }
    EXPECT_LT(walk_on(map, {4.25, -40}, {-4.25, 40}), 125);
}

TEST(OsmDoors, HousesOnANarrowLaneOpenOntoIt) {
    Sketch map;
    map.way({{0, 0}, {60, 0}}, "highway=residential");
    map.box({0, 2}, {60, 12}, "building=house");
    map.box({0, -12}, {60, -2}, "building=house");
    const TownPlan plan = map.plan();
    EXPECT_TRUE(plan.roads.front().shared);
    EXPECT_LT(norm(place_from(plan, "w2").position - Spot{30, 1.6}), 0.1);
}

TEST(OsmDoors, NoPathToADoorLeadsOverARailwayOrPastAGate) {
    Sketch map = horseshoe();
    map.way({{12, -50}, {12, 280}}, "railway=rail");
    const std::int64_t works = map.box({20, 40}, {50, 70}, "building=industrial");
    const std::int64_t house = map.box({65, 150}, {75, 160}, "building=house");
    map.way({{60, 140}, {70, 140}, {85, 140}, {85, 170}, {60, 170}, {60, 140}}, "barrier=wall");
    map.node({70, 140}, "barrier=gate");
    const TownPlan plan = map.plan();
    EXPECT_NEAR(place_from(plan, "w" + std::to_string(works)).position.x, 50.4, 0.1);
    for (int y = 142; y < 169; ++y) {
        EXPECT_TRUE(is_solid(plan, {85, static_cast<double>(y)})) << y;
    }
    EXPECT_LT(walk_on(map, {96, 139}, place_from(plan, "w" + std::to_string(house)).position), 50);
}

TEST(OsmDoors, ADoorIsAtTheMainEntranceOrElseOnTheWallThatFacesTheWay) {
    Sketch map;
    map.way({{0, 0}, {200, 0}}, "highway=residential");
    map.way({{50, 20}, {90, 20}, {90, 60}, {70, 60}, {50, 60}, {50, 20}}, "building=apartments");
    EXPECT_LT(norm(place_from(map.plan(), "w2").position - Spot{70, 19.6}), 0.1);

    map.node({90, 20}, "entrance=service");
    map.node({70, 60}, "entrance=main");
    const TownPlan plan = map.plan();
    EXPECT_LT(norm(place_from(plan, "w2").position - Spot{70, 60.4}), 0.1);
    EXPECT_THAT(walk_on(map, {70, 4}, {70, 60.4}), ::testing::AllOf(::testing::Gt(85), ::testing::Lt(105)))
        << "round it";
}

TEST(OsmDoors, AShopHasItsOwnDoorOnItsBuilding) {
    Sketch map;
    map.way({{0, 0}, {200, 0}}, "highway=residential");
    map.box({20, 8}, {120, 30}, "building=apartments");
    const std::int64_t shop = map.node({100, 14}, "shop=bakery");
    const TownPlan plan = map.plan();
    const TownPlan::Place& bakery = place_from(plan, "n" + std::to_string(shop));
    EXPECT_LT(norm(bakery.position - Spot{100, 7.6}), 0.1);
    EXPECT_EQ(bakery.building, "w2");
}

TEST(OsmDoors, ABackHouseIsReachedByItsPrivatePassage) {
    Sketch map;
    map.way({{0, 0}, {200, 0}}, "highway=residential");
    map.data.multipolygons[1] = {{map.box({20, 8}, {100, 70}, "")},
                                 {map.box({30, 20}, {90, 60}, "")},
                                 Sketch::tags_of("type=multipolygon building=apartments")};
    const std::int64_t house = map.box({50, 40}, {70, 50}, "building=house");
    EXPECT_LT(place_from(map.plan(), "w" + std::to_string(house)).position.y, 8) << "through the house in front";

    map.way({{40, 8}, {40, 20}}, "highway=footway tunnel=building_passage access=private");
    const TownPlan plan = map.plan();
    const Spot door = place_from(plan, "w" + std::to_string(house)).position;
    EXPECT_NEAR(door.y, 39.6, 0.1);
    EXPECT_FALSE(is_solid(plan, {40, 30}));
    EXPECT_LT(walk_on(map, {40, 4}, door), 50);
}

TEST(OsmDoors, ABenchStandsOnOpenGroundAndFacesTheWalkway) {
    Sketch map;
    map.way({{0, 0}, {200, 0}}, "highway=residential");
    map.box({20, 8}, {120, 30}, "building=apartments");
    const std::int64_t outside = map.node({150, 7}, "amenity=bench");
    const std::int64_t in_the_road = map.node({170, 2.5}, "amenity=bench");
    map.node({70, 20}, "amenity=bench");
    map.way({{200, 0}, {200, -60}, {140, -60}}, "highway=footway");
    map.way({{100, -8}, {190, -8}}, "barrier=fence");
    const std::int64_t in_the_park = map.node({150, -12}, "amenity=bench");
    const TownPlan plan = map.plan();
    EXPECT_LT(norm(place_from(plan, "n" + std::to_string(outside)).position - Spot{150, 7}), 0.01);
    EXPECT_EQ(place_from(plan, "n" + std::to_string(outside)).turn, 0);
    EXPECT_GT(place_from(plan, "n" + std::to_string(in_the_road)).position.y, 3.7);
    EXPECT_LT(norm(place_from(plan, "n" + std::to_string(in_the_park)).position - Spot{150, -12}), 0.01);
    EXPECT_EQ(plan.skipped.at("benches and the like that are indoors or have no open ground"), 1U);
}

} // namespace
} // namespace populace::testing

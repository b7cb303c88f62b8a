// Polygons, links, terrains and solids, from world files and from a game that streams them.
#include "common/wrapper.hpp"
#include "core/random.hpp"
#include "map/outline.hpp"
#include "support.hpp"

#include <cmath>
#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

/// A yard with a ramp up to a deck that lies over it.
constexpr const char* yard = R"(
    [tiles.yard]
    vertices = [[0, 0], [20, 0], [20, 4], [20, 10], [0, 10], [30, 0, 3], [30, 4, 3], [34, 0, 3], [34, 10, 3], [30, 10, 3], [30, 6, 3], [0, 6, 3], [0, 10, 3]]
    polygons = [[0, 1, 3, 4], [1, 5, 6, 2], [5, 7, 8, 9], [10, 9, 12, 11]]
    [places]
    below.position = [2, 8]
    above.position = [2, 8, 3]
    [activities]
    go = { at = "above", lasts = "9h" }
    [roles.any]
    [people.ann]
    start = "below"
)";

double length_of(const Town& town, populace_point from, populace_point to, float radius = 0) {
    const std::optional<populace_route> route = town.route(from, to, radius);
    return route ? route->length : -1;
}

TEST(Polygons, LieAboveOneAnotherAndABodyKeepsToTheirHeight) {
    Town town(yard);
    EXPECT_NEAR(length_of(town, {2, 8, 0}, {2, 8, 3}), 60, 2);
    town.observe({}, 99);
    bool has_climbed = false;
    EXPECT_TRUE(town.step_until([&] {
        const populace_point at = town.position_of("ann");
        has_climbed = has_climbed || at.x > 30;
        EXPECT_NEAR(at.z, has_climbed ? 3 : std::max(0.3 * (at.x - 20), 0.0), 0.01);
        return town.is_at("ann", "above");
    }));
    EXPECT_NEAR(town.environment().play_time, 45, 3);
}

TEST(Links, CostTimeLeadOneWayAndAreForThoseWhoMayUseThem) {
    const std::string ladder = std::string(yard) + R"(
        [people.cat]
        start = "below"
        [terrains]
        ladder = { cost = 3, animation = "climb", key = "cat" }
        [links]
        up = { from = [4, 5], to = [4, 6.5, 3], terrain = "ladder", one_way = true })";
    Town town(ladder);
    EXPECT_LT(length_of(town, {2, 8, 0}, {2, 8, 3}), 20);
    EXPECT_GT(length_of(town, {2, 8, 3}, {2, 8, 0}), 55);
    town.observe({}, 99);
    double climbing = 0;
    ASSERT_TRUE(town.step_until(
        [&] {
            for (const populace_body& body : town.bodies()) {
                climbing += body.animation != nullptr && body.animation == std::string("climb") ? 0.1 : 0;
            }
            return town.is_at("cat", "above");
        },
        16));
    EXPECT_NEAR(climbing, 3 * 3.35 / 1.35, 1);
    EXPECT_NEAR(town.position_of("cat").z, 3, 0.01);
    EXPECT_FALSE(town.is_at("ann", "above"));
    EXPECT_TRUE(town.step_until([&] { return town.is_at("ann", "above"); }));
    EXPECT_EQ(town.all(POPULACE_DOOR_PASSED).size(), 1U);
}

/// Returns the least distance between the line of the route and the sides of the outlines.
float least_gap(const populace_route& route, const std::vector<std::vector<Point>>& outlines) {
    const auto gap = [](Point point, Point from, Point to) {
        return norm(blend(from, to, share_along(point, from, to)) - point);
    };
    const auto* points = static_cast<const populace_point*>(route.points.items);
    float least = beyond_all;
    for (std::size_t i = 1; i < route.points.count; ++i) {
        const Point from{points[i - 1].x, points[i - 1].y};
        const Point to{points[i].x, points[i].y};
        for (const std::vector<Point>& outline : outlines) {
            for (std::size_t side = 0; side < outline.size(); ++side) {
                const Point a = outline[side];
                const Point b = outline[(side + 1) % outline.size()];
                least = std::min({least, gap(a, from, to), gap(from, a, b), gap(to, a, b),
                                  segments_cross(from, to, a, b) ? 0 : beyond_all});
            }
        }
    }
    return least;
}

TEST(Routes, KeepTheirRadiusFromTheWallsAllAlongTheirLine) {
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed, Purpose::gait, 0);
        const auto between = [&random](double low, double high) {
            return static_cast<float>(random.between(low, high));
        };
        std::vector<std::vector<Point>> outlines;
        std::string world = "roles.any = {}\nactivities.rest = {}\npeople.ann = {}\n";
        for (int i = 0; i < 25; ++i) {
            const Point middle{between(0, 50), between(0, 50)};
            const Vector along = toward_degrees(between(0, 180));
            const Vector length = along * between(0.5, 7);
            const Vector width = right_of(along) * between(0.05, 2);
            world += fmt::format("solids.s{}.points = [", i);
            for (const Point point :
                 outlines.emplace_back(std::vector{middle + length + width, middle + (length - width),
                                                   middle + (length + width) * -1, middle + (width - length)})) {
                world += fmt::format("[{}, {}], ", point.x, point.y);
            }
            world += "]\n";
        }
        const Town town(world);
        for (int i = 0; i < 100; ++i) {
            const float radius = between(0.2, 1.2);
            const std::optional<populace_route> route =
                town.route({between(0, 50), -10, 0},
                           {i % 2 == 0 ? between(0, 50) : 60, i % 2 == 0 ? 60 : between(0, 50), 0}, radius);
            found += route ? 1U : 0U;
            EXPECT_GT(route ? least_gap(*route, outlines) : radius, (0.9 * radius) - 0.02) << seed << ", " << i;
        }
    }
    EXPECT_EQ(found, 2000U);
}

/// A field of 30 by 12 m with a strip across it, which leaves a way round at the top.
std::string field(const std::string& strip) {
    return fmt::format(R"(terrains.strip = {{ {} }}
        tiles.field.vertices = [[0, 0], [10, 0], [20, 0], [30, 0], [0, 12], [10, 12], [20, 12], [30, 12], [10, 10], [20, 10]]
        tiles.field.polygons = [[0, 1, 5, 4], [2, 3, 7, 6], [8, 9, 6, 5], {{ corners = [1, 2, 9, 8], terrain = "strip" }}]
        clock.start = "12:00"
        stimuli.theft = {{ sense = "sight", range = 40 }}
        places.post = {{ position = [5, 2], slots = [{{ offset = [0, 0], facing = 0 }}] }}
        activities.guard = {{ at = "post", lasts = "9h" }}
        activities.shout = {{ reacts.to = "theft", priority = 1, lasts = "1s play" }}
        roles.any = {{}}
        people.guard.start = "post"
        )",
                       strip);
}

bool sees_theft(Town& town, const std::string& position) {
    town.log.clear();
    town.script("15 raise_stimulus kind=theft position=" + position);
    town.step(16);
    return !town.all(POPULACE_NOTICED).empty();
}

TEST(Terrains, AreCrossedOnlyIfThatIsQuicker) {
    EXPECT_EQ(Town(field("cost = 1.2")).route({5, 2, 0}, {25, 2, 0}).value().points.count, 4U);
    EXPECT_NEAR(length_of(Town(field("cost = 1.2")), {5, 2, 0}, {25, 2, 0}), 20, 0.01);
    EXPECT_NEAR(length_of(Town(field("cost = 5")), {5, 2, 0}, {25, 2, 0}), 29.2, 0.4);
}

TEST(Terrains, WaterStopsFeetButNotSight) {
    Town town(field("walkable = false"));
    EXPECT_GT(length_of(town, {5, 2, 0}, {25, 2, 0}), 28.8);
    EXPECT_EQ(length_of(town, {5, 2, 0}, {25, 2, 0}, 1.2F), -1);
    EXPECT_TRUE(sees_theft(town, "25,2"));
}

TEST(Solids, StopFeetAndIfTheyAreHighSight) {
    for (const bool has_tiles : {true, false}) {
        for (const double height : {0.8, 3.0}) {
            const std::string text = field("");
            Town town(text.substr(has_tiles ? 0 : text.find("clock")) +
                      fmt::format("solids.wall = {{ bounds = [14, -9, 15, 8], height = {} }}", height));
            EXPECT_NEAR(length_of(town, {5, 2, 0}, {25, 2, 0}), 24.2, 0.6);
            EXPECT_EQ(sees_theft(town, "25,2"), height < 1);
        }
    }
}

TEST(Sight, CanBeAnsweredByTheGameAndReplayedWithoutIt) {
    Town town(field(""));
    require(town->record_inputs(true));
    int asked = 0;
    require(town->set_sight(
        [](void* context, populace_person, const populace_point* eye, const populace_point* target) {
            EXPECT_NEAR(eye->z, 1.6, 0.01);
            ++*static_cast<int*>(context);
            return target->x < 20;
        },
        &asked));
    auto theft = sized<populace_stimulus_def>();
    theft.kind = "theft";
    for (const float x : {25.0F, 15.0F, 24.0F}) {
        town.step(15);
        theft.position = {x, 2, 0};
        require(town->raise_stimulus(theft));
    }
    town.step(5);
    EXPECT_GE(asked, 3);
    EXPECT_EQ(town.all(POPULACE_NOTICED).size(), 1U);
    Town replay(field(""));
    replay.script(require(town->get_inputs()));
    replay.run_to(town.time());
    EXPECT_EQ(replay.hash(), town.hash());
}

/// A game that streams squares of 20 m along x. The second has a wall with a gap at its top.
class Streaming : public ::testing::Test {
protected:
    static constexpr const char* road = R"(places = { a.position = [5, 5], b.position = [95, 5] }
        activities.go = { at = "b", lasts = "9h", hours = "07:00-12:00" }
        roles.any = {}
        people.ann.start = "a")";

    Status put(int square) {
        const auto x = static_cast<float>(20 * square);
        const std::array<populace_point, 8> vertices{{{x, 0, 0},
                                                      {x + 20, 0, 0},
                                                      {x + 20, 20, 0},
                                                      {x, 20, 0},
                                                      {x + 9, 0, 0},
                                                      {x + 9, 18, 0},
                                                      {x + 11, 18, 0},
                                                      {x + 11, 0, 0}}};
        const std::vector<std::uint32_t> corners =
            square == 1 ? std::vector<std::uint32_t>{0, 4, 5, 6, 7, 1, 2, 3} : std::vector<std::uint32_t>{0, 1, 2, 3};
        const populace_polygon polygon{static_cast<std::uint32_t>(corners.size()), 0, 0, 0};
        const std::string key = std::to_string(square);
        const populace_tile_def tile{sizeof tile, key.c_str(), vertices.data(), vertices.size(),
                                     &polygon,    1,           corners.data(),  corners.size(),
                                     nullptr,     0,           nullptr,         0,
                                     0,           {x, -9, 0},  {x + 20, 29, 0}};
        return town->put_tiles(&tile, 1);
    }

    Town town{road};
};

TEST_F(Streaming, AWalkLeavesTheTilesSoFarAndGoesOnUnseen) {
    require(put(0));
    require(put(1));
    town.observe({}, 500);
    town.run_to(at(7.3));
    ASSERT_TRUE(town.step_until([&] { return town.position_of("ann").x > 60; }, 300));
    EXPECT_FALSE(town.has_body("ann"));
    require(put(4));
    EXPECT_TRUE(town.step_until([&] { return town.is_at("ann", "b"); }));
    town.step(1);
    EXPECT_TRUE(town.has_body("ann"));
    EXPECT_GT(town.all(POPULACE_TRIP_STARTED).at(0).length, 94);
}

TEST_F(Streaming, WhoeverATileComesInUnderIsPutOnItsGround) {
    require(put(0));
    town.observe({}, 500);
    town.run_to(at(7));
    ASSERT_TRUE(town.step_until([&] { return town.position_of("ann").x > 29.3; }, 300));
    require(put(1));
    town.sample(1, town.time() + (5 * minute), [&] {
        const populace_point at = town.position_of("ann");
        EXPECT_FALSE(at.x > 29.01 && at.x < 30.99 && at.y < 17.99) << at.x << "," << at.y;
    });
}

TEST_F(Streaming, NoBodyCrossesWhereABridgeHasFallen) {
    const auto put_bank = [this](const char* key, float x) {
        const std::array<populace_point, 4> vertices{{{x, 0, 0}, {x + 40, 0, 0}, {x + 40, 20, 0}, {x, 20, 0}}};
        const std::array<std::uint32_t, 4> corners{0, 1, 2, 3};
        const populace_polygon polygon{4, 0, 0, 0};
        const populace_tile_def tile{sizeof tile, key, vertices.data(), 4, &polygon, 1,         corners.data(), 4,
                                     nullptr,     0,   nullptr,         0, 0,        {x, 0, 0}, {x + 40, 20, 0}};
        require(town->put_tiles(&tile, 1));
    };
    put_bank("west", 0);
    put_bank("east", 60);
    auto river = sized<populace_tile_def>();
    river.key = "river";
    river.low = {40, 0, 0};
    river.high = {60, 20, 0};
    require(town->put_tiles(&river, 1));
    town.observe({}, 500);
    town.run_to(at(7));
    EXPECT_TRUE(town.step_until([&] {
        for (const populace_body& body : town.bodies()) {
            EXPECT_GT(std::abs(body.position.x - 50), 9.5);
        }
        return town.is_at("ann", "b");
    }));
}

TEST(Links, JoinATileToAGridThatLiesBesideIt) {
    const Town town(R"(tiles.t = { vertices = [[0, 0], [10, 0], [10, 5], [0, 5]], polygons = [[0, 1, 2, 3]] }
        map = { origin = [10, 0], rows = [".....", ".....", "....#"] }
        terrains.steps.cost = 3
        links.step = { from = [9, 1.5], to = [10.5, 1.5], terrain = "steps" })");
    EXPECT_NEAR(length_of(town, {1, 1.5, 0}, {14.5, 1.5, 0}), 13.5, 0.05);
    EXPECT_NEAR(length_of(town, {9, 1.5, 0}, {10.5, 1.5, 0}), 1.5, 0.05);
}

TEST_F(Streaming, ATileThatIsStreamedOutKeepsItsWaysAndIsSaved) {
    for (int square = 0; square < 5; ++square) {
        require(put(square));
    }
    const double length = length_of(town, {5, 5, 0}, {95, 5, 0});
    town.observe({}, 500);
    town.step(1);
    EXPECT_TRUE(town.has_body("ann"));
    require(town->remove_tile("0"));
    require(town->remove_tile("1"));
    town.step(1);
    EXPECT_FALSE(town.has_body("ann"));
    tools::Setup setup = from_text(road);
    setup.save = {"save", town.save()};
    Town loaded(setup);
    EXPECT_GT(length, 94);
    EXPECT_EQ(length_of(loaded, {5, 5, 0}, {95, 5, 0}), length);
    town.run_to(at(9));
    loaded.run_to(at(9));
    EXPECT_EQ(loaded.hash(), town.hash());
    EXPECT_TRUE(loaded.is_at("ann", "b"));
    EXPECT_EQ(town->remove_tile("9").code(), POPULACE_NOT_FOUND);
}

TEST(Tiles, ThatAreMalformedAreRefusedWithTheCause) {
    const auto fault = [](const std::string& keys) {
        return complaints("[tiles.t]\nvertices = [[0, 0], [9, 0], [9, 9], [0, 9]]\n" + keys);
    };
    EXPECT_THAT(fault("polygons = [[0, 1, 7]]"), HasSubstr("7"));
    EXPECT_THAT(fault("polygons = [[0, 1]]"), HasSubstr("corners"));
    EXPECT_THAT(fault("polygons = [[0, 2, 1, 3]]"), HasSubstr("cross each other"));
    EXPECT_THAT(fault("polygons = [[0, 1, 2]]\noccluders = [0, 1]"), HasSubstr("whole triangles"));
    EXPECT_THAT(fault(""), HasSubstr("nothing in it"));
    const Town town(yard);
    const std::uint64_t before = town.hash();
    const std::array<populace_point, 3> vertices{{{0, 0, 0}, {9, 0, 0}, {0, NAN, 0}}};
    const std::array<std::uint32_t, 3> corners{0, 1, 2};
    const populace_tile_def tile{
        sizeof tile, "yard", vertices.data(), 3, nullptr, 0, corners.data(), 3, nullptr, 0, nullptr, 0, 0, {}, {}};
    EXPECT_EQ(town->put_tiles(&tile, 1).code(), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(town.hash(), before);
}

TEST(Areas, CanBeAddedAndRemovedOnceTheyAreEmpty) {
    Town town(R"(places.a.position = [0, 0]
        kinds.bar = {}
        activities.go = { at = "bar", lasts = "9h" }
        roles.any = {}
        people.ann.start = "a")");
    town.script("0 put_areas key=inn z=2\n0 put_doors key=d to=inn position=9,0 other_side=10,0,2\n0 put_places "
                "key=tap kind=bar area=inn position=12,0,2");
    town.run_for(hour);
    EXPECT_TRUE(town.is_at("ann", "tap"));
    EXPECT_TRUE(town.person(town.find_person("ann")).sheltered);
    EXPECT_EQ(town->remove_area("inn").code(), POPULACE_REFUSED);
    town.script("0 remove_place place=tap\n0 remove_door key=d\n0 remove_area key=inn");
    town.run_for(hour);
    EXPECT_FALSE(town.person(town.find_person("ann")).sheltered);
}

TEST(Grids, MayHave4096CellsToASide) {
    const std::string row = '"' + std::string(4095, '.') + "#\",";
    std::string text = "map.rows = [";
    for (int rows = 0; rows < 4096; ++rows) {
        text += row;
    }
    const Town town(text + "]");
    EXPECT_NEAR(length_of(town, {0.5, 0.5, 0}, {3000.5, 4000.5, 0}), 5000, 1);
}

} // namespace
} // namespace populace::testing

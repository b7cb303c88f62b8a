// Roads: people keep off them, except to cross by a lane.
#include "common/worlds.hpp"
#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

TEST(Roads, InTheCityNobodyIsOnACarriagewayExceptAtACrossing) {
    tools::Setup setup{tools::find_world("city")};
    setup.people = 9000;
    Town town(setup);
    std::vector<populace_point> crossings;
    for (const populace_road& road : tools::ask<populace_road>(populace_get_roads, town.world())) {
        std::ranges::copy(tools::items_of<populace_point>(road.crossings), std::back_inserter(crossings));
    }
    town.run_to(at(17));
    town.observe({280, 180, 0}, 170);
    tools::require(populace_fill_scene(town.world()));
    int crossing = 0;
    int beside = 0;
    std::string astray;
    for (int tick = 0; tick < 600; ++tick) {
        town.step(0.3);
        for (const populace_body& body : town.bodies()) {
            const float off = std::min(std::abs(body.position.x - 280), std::abs(body.position.y - 180));
            const auto is_near = [&body](populace_point middle) { return apart(middle, body.position) < 4.2; };
            if (off < 2.8F) {
                const bool crosses = std::ranges::any_of(crossings, is_near);
                crossing += crosses ? 1 : 0;
                astray += crosses ? ""
                                  : fmt::format("{} at {}, {} at {}; ", body.person.value, body.position.x,
                                                body.position.y, town.time());
            }
            beside += off > 3 && off < 6 ? 1 : 0;
        }
    }
    EXPECT_GT(crossing, 1000);
    EXPECT_GT(beside, 5 * crossing);
    EXPECT_EQ(astray, "");
}

constexpr const char* shop_by_a_road = R"(
    lanes.pavement.points = [[0, 4], [100, 4]]
    places.baker = { kind = "shop", position = [50, 6] }
    kinds.stall = { beside = { kinds = "shop", offset = [3, -4] } }
)";

TEST(Roads, NoFurnitureStandsOnOne) {
    const auto stalls = [](const std::string& text) { return Town(text).places().size() - 1; };
    EXPECT_EQ(stalls(shop_by_a_road), 1U);
    EXPECT_EQ(stalls(std::string(shop_by_a_road) + "roads.main.points = [[0, 0], [100, 0]]"), 0U);
}

TEST(Roads, NoFurnitureOrSeatIsInASolid) {
    const std::string street = R"(
        lanes.pavement.points = [[0, 0], [100, 0]]
        places.baker = { kind = "shop", position = [50, 3] }
        kinds.bench = { beside = { kinds = "shop", offset = [3, -1] }, slots = [{ offset = [-1, 0] }, { offset = [1, 0] }] }
        solids.left.bounds = [40, 1, 46.5, 9]
    )";
    const Town town(street);
    EXPECT_EQ(town.place(town.holder("bench#1").place).position.x, 53);
    EXPECT_EQ(Town(street + "solids.right.bounds = [53.5, 1, 60, 9]").places().size(), 1U);
}

TEST(Roads, SomeoneOnABridgeGoesOnAlongIt) {
    const Town town(R"(
        lanes.west.points = [[-50, 0], [0, 0], [0, 30]]
        lanes.bridge = { points = [[0, 0], [50, 0]], frontage = false }
        lanes.east.points = [[50, 0], [100, 0]]
        lanes.quay.points = [[0, 30], [20, 8]]
        solids.river = { bounds = [22, -100, 48, 100], height = 0 }
    )");
    EXPECT_NEAR(town.route({25, 0.5F, 0}, {100, 0, 0}).value().length, 75.5, 0.1);
}

TEST(Roads, ATileAmongTheStreetsLeavesTheirSolidsStanding) {
    const Town town(R"(
        lanes.front.points = [[0, 0], [100, 0], [100, 30]]
        lanes.back.points = [[100, 30], [0, 30]]
        solids.wall.bounds = [0, 2, 90, 3]
        tiles.yard = { vertices = [[95, -9], [105, -9], [105, 5], [95, 5]], polygons = [[0, 1, 2, 3]] }
    )");
    EXPECT_NEAR(town.route({10, 5, 0}, {10, 30, 0}).value().length, 25, 0.1);
    EXPECT_FALSE(town.route({10, 2.5F, 0}, {10, 30, 0}));
}

TEST(Roads, ABadOneIsRefusedWithItsCause) {
    EXPECT_THAT(complaints("roads.a.points = [[0, 0]]"), ::testing::HasSubstr("a road needs at least two points"));
}

} // namespace
} // namespace populace::testing

#include "common/worlds.hpp"
#include "support.hpp"

#include <cmath>
#include <gtest/gtest.h>

namespace populace::testing {
namespace {

constexpr const char* river = R"(
    lanes.west.points = [[0, 0], [0, 100]]
    lanes.bridge = { points = [[0, 100], [20, 100]], frontage = false }
    lanes.east.points = [[20, 100], [20, 0]]
    lanes.island.points = [[500, 0], [520, 0]]
)";

double off_the_line(populace_point point, populace_point a, populace_point b) {
    return apart(a, point) + apart(point, b) - apart(a, b);
}

TEST(Routes, FollowTheLanesOrCrossAnOpenPlane) {
    const Town town(river);
    const populace_route route = town.route({-3, 10, 0}, {24, 10, 0}).value();
    EXPECT_EQ(route.length, 3 + 90 + 20 + 90 + 4);
    EXPECT_EQ(route.points.count, 6U);
    EXPECT_EQ(town.route({-1, 10, 0}, {-1, 30, 0}).value().length, 22);
    EXPECT_EQ(town.route({5, 5, 0}, {5, 5, 0}).value().length, 0);
    EXPECT_FALSE(town.route({0, 0, 0}, {510, 0, 0}));
    EXPECT_EQ(Town("format = 1").route({0, 0, 0}, {30, 40, 0}).value().length, 50);
}

TEST(Routes, BeginOnALaneWithoutFrontageOnlyForSomeoneWhoIsOnIt) {
    EXPECT_EQ(Town(river).route({8, 98, 0}, {0, 0, 0}).value().length, 8 + 98);
    EXPECT_EQ(Town(river).route({8, 99, 0}, {0, 0, 0}).value().length, 1 + 8 + 100);
}

TEST(Routes, AreStraightenedOnAGridWhichMayLieAnywhere) {
    const Town town(R"(map = { origin = [-10, 5], rows = ["......", "......", "......"] })");
    const populace_route route = town.route({-9.5, 5.5, 0}, {-5.5, 7.5, 0}).value();
    EXPECT_EQ(route.points.count, 2U);
    EXPECT_NEAR(route.length, std::sqrt(20), 1e-6);
}

TEST(Routes, GoRoundTheWallsOfAGridWithoutCuttingCorners) {
    const Town town(R"(map = { cell = 2, rows = [".#.", ".#.", "..."] })");
    EXPECT_EQ(town.route({1, 1, 0}, {5, 1, 0}).value().length, 12);
    EXPECT_FALSE(town.route({1, 1, 0}, {3, 1, 0}));
    EXPECT_FALSE(town.route({-9, 1, 0}, {1, 1, 0}));
}

TEST(Routes, LeadThroughDoorsAndUpStairs) {
    Town town(R"(
        lanes.street.points = [[0, 0], [100, 0]]
        areas = { hall = {}, attic = {} }
        doors.front = { to = "hall", position = [50, 5] }
        doors.stairs = { from = "hall", to = "attic", position = [50, 15], other_side = [54, 15, 3] }
        places = { gate.position = [0, 0], bed = { area = "attic", position = [54, 9, 3] } }
        activities.sleep = { at = "bed", lasts = "9h" }
        roles.anyone = {}
        people.ann.start = "gate"
    )");
    std::vector<std::string> areas;
    town.sample(5, at(7), [&] {
        populace_point point{};
        const char* area = nullptr;
        tools::require(populace_get_position(town.world(), town.find_person("ann"), &point, &area));
        if (areas.empty() || areas.back() != area) {
            areas.emplace_back(area);
        }
    });
    EXPECT_EQ(town.all(POPULACE_TRIP_STARTED).at(0).length, 50 + 5 + 10 + 5 + 6);
    EXPECT_EQ(areas, (std::vector<std::string>{"outdoors", "hall", "attic"}));
    EXPECT_TRUE(town.person(town.find_person("ann")).sheltered);
}

TEST(Travel, GoesToTheNearestByRouteAndTakesItsWalkingTime) {
    Town town(std::string(river) + R"(
        places.hut.position = [0, 0]
        places.across = { kind = "well", position = [20, 0] }
        places.upstream = { kind = "well", position = [0, 80] }
        activities.fetch.at = "well"
        roles.anyone.speed = 2
        people.ann.home = "hut"
    )");
    town.step(10.025);
    EXPECT_NEAR(town.position(town.find_person("ann")).y, 20.05, 1e-3);
    town.run_for(hour);
    EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).at(0).place, "upstream");
    EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).at(0).time, at(6) + 400);
}

TEST(Travel, InTheCityEachWalkerIsOnTheirRouteAndEachLengthIsTheRoutes) {
    tools::Setup setup{
        tools::built_in_world("city"),
        {"weather.storm.chance=0", "weather.rain.chance=0", "activities.snack.when=false", "town.whole_blocks=[]"}};
    for (const char* object : {"bench", "atm", "shop_window", "monument", "terrace", "pitch"}) {
        setup.settings.push_back(std::string("kinds.") + object + ".beside.share=0");
    }
    setup.people = 600;
    Town town(setup);
    std::map<std::uint64_t, populace_place> origins;
    std::map<std::uint64_t, populace_place> goals;
    std::map<std::uint64_t, populace_place> reached;
    for (const populace_person id : town.people()) {
        reached[id.value] = town.person(id).home;
    }
    const auto is_between_places = [&](populace_person id) {
        return origins[id.value].value != 0 && goals[id.value].value != 0;
    };
    std::size_t checked = 0;
    town.sample(97.3, at(20), [&] {
        for (const populace_event& event : town.events()) {
            // Someone whom their household calls back on the way starts their next walk from no place.
            if (event.kind == POPULACE_TRIP_ENDED) {
                reached[event.person.value] = goals[event.person.value];
            }
            if (event.kind != POPULACE_TRIP_STARTED) {
                continue;
            }
            goals[event.person.value] = event.place;
            origins[event.person.value] = std::exchange(reached[event.person.value], {});
            if (is_between_places(event.person)) {
                ASSERT_EQ(event.length,
                          town.route(town.place(origins[event.person.value]).position, town.place(event.place).position)
                              ->length);
            }
        }
        for (const populace_person id : town.people()) {
            if (town.person(id).walking && is_between_places(id)) {
                const populace_point point = town.position(id);
                const auto points = tools::items_of<populace_point>(
                    town.route(town.place(origins[id.value]).position, town.place(goals[id.value]).position)->points);
                ASSERT_NE(std::ranges::adjacent_find(
                              points, [point](auto a, auto b) { return off_the_line(point, a, b) < 1e-3; }),
                          points.end());
                ++checked;
            }
        }
    });
    EXPECT_GT(checked, 10'000U);
}

} // namespace
} // namespace populace::testing

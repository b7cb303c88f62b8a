#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using tools::require;

tools::Setup starter() { return {tools::built_in_world("starter")}; }

TEST(Api, BadArgumentsGiveAStatusAndChangeNothing) {
    Town town(starter());
    town.run_for(hour);
    const std::uint64_t before = town.hash();
    populace_world* world = town.world();
    populace_array array{};
    populace_person_info sizeless{};
    auto route = POPULACE_INIT(populace_route);

    EXPECT_EQ(populace_step(nullptr, 1), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_step(world, NAN), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_skip(world, -1), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_skip_to(world, 0), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_skip(world, INFINITY), POPULACE_END_OF_TIME);
    EXPECT_EQ(populace_get_needs(world, {0}, &array), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_get_needs(world, {999}, &array), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_get_needs(world, {1}, nullptr), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_get_person(world, {1}, &sizeless), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_get_names(world, 99, &array), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_listen(world, -1, {0}, false), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_find_route(world, {NAN, 0, 0}, nullptr, {}, nullptr, &route), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_find_route(world, {}, "cellar", {}, nullptr, &route), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(town.hash(), before);
}

TEST(Api, AHeaderFromTheFutureIsRefused) {
    auto def = POPULACE_INIT(populace_world_def);
    def.version = POPULACE_VERSION + 100;
    populace_world* world = nullptr;
    EXPECT_EQ(populace_create_world(&def, &world), POPULACE_BAD_VERSION);
}

TEST(Api, AnOlderSmallerStructIsFilledNoFurther) {
    const Town town(starter());
    auto info = POPULACE_INIT(populace_world_info);
    info.size = offsetof(populace_world_info, places);
    info.places = 12'345;
    ASSERT_EQ(populace_get_world(town.world(), &info), POPULACE_OK);
    EXPECT_EQ(info.people, 8U);
    EXPECT_EQ(info.places, 12'345U);
}

TEST(Clock, AChangeOfScaleMidTripKeepsTheWalkAndLosesNoTimer) {
    for (const double scale : {2.0, 60.0}) {
        Town town(R"(
            needs.food = { start = 0, drift = -1 }
            activities.go = { at = "far", lasts = "9h" }
            activities.gasp = { lasts = "1s", per_day = [0, 1], interrupt = { below.food = -0.5, only = true } }
            places.far.position = [135, 0]
            roles.any = {}
            people.ann = {}
        )");
        town.step(50);
        require(populace_set_scale(town.world(), scale));
        EXPECT_NEAR(town.position({1}).x, 67.5, 0.01);
        town.step(10);
        EXPECT_NEAR(town.position({1}).x, 81, 0.01);
        EXPECT_NEAR(town.time(), at(6) + 500 + (10 * scale), 0.001);
        town.run_to(at(8));
        EXPECT_NEAR(town.all(POPULACE_ACTIVITY_STARTED, "gasp").at(0).time, at(6.5), 2);
        EXPECT_NEAR(town.all(POPULACE_TRIP_ENDED).at(0).time, at(6) + 500 + (50 * scale), (scale / 4) + 1);
        EXPECT_EQ(populace_set_scale(town.world(), NAN), POPULACE_BAD_ARGUMENT);
        EXPECT_EQ(populace_set_scale(town.world(), 0), POPULACE_BAD_ARGUMENT);
    }
}

TEST(Clock, ASkipSpreadOverFramesEqualsOneSkip) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 2000;
    Town whole(setup);
    whole.run_to(at(14) + 0.25);
    const Town sliced(setup);
    std::size_t events = 0;
    int slices = 0;
    for (bool reached = false; !reached; ++slices) {
        require(populace_skip_toward(sliced.world(), whole.time(), 500, &reached));
        events += sliced.events().size();
    }
    EXPECT_GT(slices, 30);
    EXPECT_EQ(sliced.hash(), whole.hash());
    EXPECT_EQ(events, whole.log.size());
    bool reached = false;
    EXPECT_EQ(populace_skip_toward(sliced.world(), at(13), 500, &reached), POPULACE_BAD_ARGUMENT);
}

TEST(Weather, BelongsToTheGameUntilItHandsItBack) {
    Town town(starter());
    EXPECT_EQ(populace_set_weather(town.world(), "hail"), POPULACE_NOT_FOUND);
    require(populace_set_weather(town.world(), "snow"));
    town.sample(10 * minute, 3 * day, [&] { ASSERT_STREQ(town.environment().weather, "snow"); });
    require(populace_set_weather(town.world(), nullptr));
    town.run_for(10 * minute);
    EXPECT_STRNE(town.environment().weather, "snow");
}

TEST(Items, GivenAndTakenByTheGameAreAccountedForAndNoticed) {
    Town town(R"(
        items.gem = {}
        activities = { wait.lasts = "9h", gloat.interrupt = { when = "items.gem > 2", only = true } }
        roles.any.room.gem = 5
        people.ann = {}
    )");
    town.run_for(hour);
    std::int32_t changed = 0;
    require(populace_change_items(town.world(), town.holder("ann"), 0, 9, &changed));
    EXPECT_EQ(changed, 5);
    town.run_for(2);
    EXPECT_EQ(town.doing("ann"), "gloat");
    EXPECT_EQ(town.all(POPULACE_MADE).size(), 1U);
    require(populace_change_items(town.world(), town.holder("ann"), 0, INT32_MIN, &changed));
    EXPECT_EQ(changed, -5);
    EXPECT_EQ(town.leaks(), "");
    EXPECT_EQ(populace_change_items(town.world(), town.holder("ann"), 1, 1, nullptr), POPULACE_NOT_FOUND);
}

} // namespace
} // namespace populace::testing

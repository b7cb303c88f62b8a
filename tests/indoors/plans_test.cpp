// Plans, and how they are fitted to the ground that a place has.
#include "common/worlds.hpp"
#include "indoors/judge.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

Town cottage(std::vector<std::string> settings = {}) {
    return Town(manual_example("buildings", 0, std::move(settings)));
}

std::string complaints_of_cottage(std::vector<std::string> settings) {
    return complaints(manual_example("buildings", 0).files.front().bytes, std::move(settings));
}

TEST(Plans, ABuildingGrowsBehindItsDoorAndFacesItsLane) {
    const Town town = cottage();
    const std::vector<populace_building> buildings = buildings_of(town);
    ASSERT_EQ(buildings.size(), 1U);
    const populace_rectangle ground = buildings[0].ground;
    EXPECT_EQ(std::tuple(ground.width, ground.depth, ground.facing), std::tuple(8, 6, -90));
    EXPECT_NEAR(apart(ground.centre, {0, 7.5, 0}), 0, 0.01);
    const FloorCopy floor = floor_of(town, town.holder("cottage").place, 0);
    EXPECT_EQ(floor.count("bed"), 3U);
    EXPECT_EQ(floor.count("chair"), 4U);
    EXPECT_EQ(floor.doorways.size(), floor.rooms.size());
    EXPECT_FALSE(town.place(town.holder("cottage").place).only_a_door);
    auto none = POPULACE_INIT(populace_floor);
    EXPECT_EQ(populace_get_floor(town.world(), town.holder("cottage").place, 1, &none), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_get_floor(town.world(), town.holder("garden").place, 0, &none), POPULACE_NOT_FOUND);
    EXPECT_GT(town.route({0, 0, 0}, {0, 4, 0}).value().length, 3.9);
}

TEST(Plans, TheFrontDoorOfOneStoreyOpensIntoTheFirstRoom) {
    for (int width = 8; width <= 16; ++width) {
        for (const int kitchen : {6, 12, 20}) {
            const Town town =
                cottage({fmt::format("plans.cottage.size=[{},6]", width), "places.garden.bounds=[12,3,16,9]",
                         fmt::format("rooms.kitchen.area={}", kitchen)});
            const FloorCopy floor = floor_of(town, town.holder("cottage").place, 0);
            const populace_doorway front = *std::ranges::find(floor.doorways, true, &populace_doorway::front);
            ASSERT_STREQ(floor.rooms.at(0).name, "kitchen");
            for (const populace_point side : {front.from, front.to}) {
                EXPECT_GT(depth_within(floor.rooms[0].shape, {side.x, side.y + 0.25F, 0}), -0.01)
                    << width << " " << kitchen;
            }
            EXPECT_EQ(floor.count("bed"), 3U) << width << " " << kitchen;
        }
    }
}

TEST(Plans, BoundsAreFilledAndTheDoorIsTowardTheLane) {
    const Town town = cottage({"places.shed={bounds=[-16,-12,-9,-4],plan='cottage'}"});
    EXPECT_NEAR(apart(town.place(town.holder("shed").place).position, {-12.5, -3.5, 0}), 0, 0.01);
    const populace_rectangle shape = floor_of(town, town.holder("shed").place, 0).shape;
    EXPECT_EQ(std::tuple(shape.width, shape.depth, shape.facing), std::tuple(7, 8, 90));
}

TEST(Plans, ABuildingKeepsWithinTheSolidThatItsDoorIsOn) {
    const Town town = cottage({"solids.ruin={points=[[-3,4.4],[3.5,4.4],[3.5,9.9],[0,14],[-3,9.9]]}"});
    const populace_building building = buildings_of(town).at(0);
    EXPECT_TRUE(building.in_solid);
    EXPECT_LE(building.ground.width, 6.5);
    EXPECT_GE(building.ground.width * building.ground.depth, 25);
    EXPECT_LE(building.ground.centre.y + (building.ground.depth / 2), 10.7);
}

TEST(Plans, PlacesWithOneDoorSlideApartOrShareABuilding) {
    std::vector<std::string> settings{"lanes.street.points=[[-60,0],[60,0]]"};
    for (int i = 0; i < 7; ++i) {
        settings.push_back(fmt::format("places.p{}={{position=[-30,4],plan='cottage'}}", i));
    }
    const Town town = cottage(settings);
    const std::vector<populace_building> buildings = buildings_of(town);
    std::size_t tenants = 0;
    for (const populace_building& one : buildings) {
        tenants += one.tenants.count;
        EXPECT_EQ(one.floors, one.tenants.count);
        for (const populace_building& other : buildings) {
            EXPECT_TRUE(&one == &other || std::abs(one.ground.centre.x - other.ground.centre.x) >=
                                              (one.ground.width + other.ground.width) / 2);
        }
    }
    EXPECT_EQ(tenants, 8U);
    EXPECT_GE(buildings.size(), 5U);
    EXPECT_LT(buildings.size(), 8U);
}

TEST(Plans, EachFamilyHasAFlatAndTheFloorsAreAsManyAsThatTakes) {
    const Town town =
        cottage({"plans.cottage.flat=40", "plans.cottage.size=[18,10]", "places.garden.bounds=[12,3,16,9]",
                 "people.cottagers.count=14", "people.lees={count=4,family='lee',home='cottage'}"});
    EXPECT_EQ(buildings_of(town).at(0).floors, 5U);
    std::multiset<std::size_t> beds;
    for (std::uint32_t number = 0; number < 5; ++number) {
        const FloorCopy floor = floor_of(town, town.holder("cottage").place, number);
        EXPECT_GT(floor.stairs.width, 0);
        beds.insert(floor.count("bed"));
    }
    EXPECT_EQ(beds, (std::multiset<std::size_t>{3, 3, 3, 3, 6}));
}

TEST(Plans, FitEverySizeWithEverySpotInReach) {
    for (int width = 3; width <= 32; width += width < 9 ? 1 : 11) {
        for (int depth = 4; depth <= 32; depth += depth < 8 ? 1 : 12) {
            const Town town = cottage(
                {fmt::format("places.cottage={{bounds=[-{},4,0,{}],position=[-1,4],plan='cottage'}}", width, 4 + depth),
                 width % 2 == 0 ? "plans.cottage.flat=30" : "plans.cottage.upstairs='bedroom'",
                 "activities.rest.lasts='10min'", "activities.weed.lasts='10min'"});
            town.observe({}, 80);
            IndoorJudge judge(town);
            judge.watch_until(at(9));
            EXPECT_EQ(judge.first_faults, "") << width << " by " << depth;
            EXPECT_GT(judge.entries, 0U) << width << " by " << depth;
        }
    }
}

TEST(Plans, MistakesAreNamed) {
    EXPECT_EQ(complaints_of_cottage({}), "");
    const auto complaint = [](const char* setting) { return complaints_of_cottage({setting}); };
    EXPECT_THAT(complaint("places.cottage.plan='cotage'"), HasSubstr(R"(did you mean "cottage")"));
    EXPECT_THAT(complaint("activities.sleep.furniture='bad'"), HasSubstr(R"(no entry in [furniture] called "bad")"));
    EXPECT_THAT(complaint("plans.cottage.rooms=[]"), HasSubstr("at least one room"));
    EXPECT_THAT(complaint("plans.cottage.bed='table'"), HasSubstr(R"("table" is no bed for 1)"));
    EXPECT_THAT(complaint("furniture.stove.slots=3"), HasSubstr("room for 2"));
    EXPECT_THAT(complaint("places.cottage.bounds=[0,4,2,6]"), HasSubstr("3 to 32 m wide"));
    EXPECT_THAT(complaint("places.cottage.slots=[{offset=[1,1]}]"), HasSubstr("slots with positions"));
    EXPECT_THAT(complaint("map.rows=['....']"), HasSubstr("add bounds"));
    EXPECT_THAT(complaint("furniture.table.size=[8,8]"),
                HasSubstr(R"(are to use "table", but even "cottage" has none)"));
}

TEST(Plans, ASmallPlaceAdmitsFewerVisitors) {
    const auto visitors = [](const char* place, std::vector<std::string> settings) {
        const Town town = cottage(std::move(settings));
        return town.place(town.holder(place).place).visitors;
    };
    EXPECT_EQ(visitors("cottage", {"places.cottage.space_per_visitor=4"}), 8U * 6 / 4);
    EXPECT_EQ(visitors("cottage", {"places.cottage.space_per_visitor=4", "plans.cottage.upstairs=bedroom"}), 12U);
    EXPECT_EQ(visitors("store", {"plans.shop={size=[8, 6], rooms='kitchen'}",
                                 "kinds={shop={plan='shop', space_per_visitor=4}, house.plan='cottage'}",
                                 "places.store={position=[0, -4], kind=['shop', 'house']}"}),
              12U);
    EXPECT_EQ(visitors("cottage", {"places.cottage.space_per_visitor=4", "places.cottage.visitors=3"}), 3U);
    EXPECT_EQ(visitors("cottage", {"places.cottage.space_per_visitor=4", "places.cottage.visitors=0"}), 0U);
    EXPECT_EQ(visitors("cottage", {"places.cottage.space_per_visitor=4", "places.cottage.plan=none"}), UINT32_MAX);
    EXPECT_EQ(visitors("garden", {"kinds={garden.space_per_visitor=10}"}), 4U);
    EXPECT_EQ(visitors("garden", {"places.garden.space_per_visitor=100"}), 1U);
}

TEST(Plans, StreetFurnitureIsNeverInABuilding) {
    for (const std::uint32_t people : {700U, 2000U, 10'000U}) {
        tools::Setup setup{tools::built_in_world("city")};
        setup.people = people;
        const tools::Simulation city(setup);
        const std::vector<populace_building> buildings = buildings_of(city);
        for (const populace_place place : city.places()) {
            for (const populace_slot& slot : tools::ask<populace_slot>(populace_get_slots, city.world(), place)) {
                const auto holds = [&slot](const populace_building& each) {
                    return depth_within(each.ground, slot.position) > 0;
                };
                EXPECT_TRUE(std::ranges::none_of(buildings, holds)) << city.place(place).key << " of " << people;
            }
        }
    }
}

} // namespace
} // namespace populace::testing

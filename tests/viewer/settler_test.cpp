#include "common/failure.hpp"
#include "desk.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

TEST(Settler, WhoIsPlayedGathersBuildsAndTradesByTheSameRulesAndTheHouseRises) {
    Desk desk("frontier", "", 15);
    const tools::Simulation& world = desk.world();
    const populace_person own = world.find_person("settlers#1");
    const populace_person other = world.find_person("settlers#2");
    const auto row = [&](populace_table table, const char* name) {
        return static_cast<std::int32_t>(position_among(world.names(table), name));
    };
    const auto has = [&](const char* item) {
        return world.items({own, {}}).at(position_among(world.names(POPULACE_ITEMS), item));
    };
    const auto give = [&](populace_person to, const char* item, std::int32_t count) {
        tools::require(populace_change_items(world.world(), {to, {}}, row(POPULACE_ITEMS, item), count, nullptr));
    };
    const auto play = [&](const char* activity) {
        desk.app.player.send(row(POPULACE_ACTIVITIES, activity), {});
        do {
            tools::require(populace_skip(world.world(), 5 * minute));
        } while (world.person(own).activity >= 0);
        desk.wait(0.05);
    };
    desk.app.player.take_over(own);
    for (const populace_place place : world.places()) {
        tools::require(populace_set_memory(world.world(), own, place, true));
    }
    play("claim_a_house");
    const populace_place home = world.person(own).home;
    play("build_house");
    EXPECT_EQ(world.place(home).built, 0);
    play("fell_trees");
    EXPECT_GT(has("wood"), 0);
    give(own, "wood", 9);
    give(own, "stone", 3);
    for (int batch = 0; batch < 3; ++batch) {
        EXPECT_TRUE(desk.app.scene().chart().site_of(home)->unbuilt);
        play("build_house");
    }
    EXPECT_FALSE(desk.app.scene().chart().site_of(home)->unbuilt);

    give(own, "gold", 20);
    give(other, "food", 18);
    tools::require(populace_set_opinion(world.world(), own, other, 10));
    play("buy_food");
    EXPECT_GT(has("food"), 0);
    EXPECT_LT(has("gold"), 20);
}

} // namespace
} // namespace populace::testing

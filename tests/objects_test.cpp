#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <cmath>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <numbers>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

tools::Setup pump(std::vector<std::string> settings = {}) { return manual_example("objects", 0, std::move(settings)); }

std::size_t stops_in(const Town& town) {
    return town.all(POPULACE_ACTIVITY_STARTED, "drink").size() + town.all(POPULACE_ACTIVITY_STARTED, "wash").size();
}

TEST(Objects, TheManualsPumpStopsPassersByWhoThenGoOn) {
    Town town(pump());
    EXPECT_EQ(town.warnings(), std::vector<std::string>{});
    town.watch_everyone();
    ASSERT_TRUE(town.step_until([&] { return town.doing("villagers#1") == "drink"; }, 3000));
    const populace_person id = town.find_person("villagers#1");
    EXPECT_EQ(town.stack(id).size(), 2U);
    EXPECT_EQ(town.explain(id, 1).cause, POPULACE_ATTRACTED);
    EXPECT_THAT(town.explain(id, 1).reason, HasSubstr("pump"));
    ASSERT_TRUE(town.step_until([&] { return !town.person(id).walking; }));
    EXPECT_LT(apart(town.position(id), {40, 1.2F, 0}), 0.01);

    town.sample(7, town.time() + (10 * day), [&] { ASSERT_EQ(town.leaks(), ""); });
    const auto drinks = static_cast<double>(town.tally("drink").done);
    EXPECT_NEAR(drinks / static_cast<double>(stops_in(town)), 0.75, 0.06);
    EXPECT_EQ(town.tally("errand").aborted + town.tally("errand").failed, 0U);
    EXPECT_LE(stops_in(town), town.tally("errand").started);
}

TEST(Objects, DrawInTheirShareOfThoseWhoMayUseThemAndPassInRange) {
    const auto share = [](std::vector<std::string> settings) {
        settings.insert(settings.end(), {"people.villagers.count=300", "places.pump.slots=300"});
        Town town(pump(settings));
        town.run_for(8 * minute);
        return static_cast<double>(stops_in(town)) / 300;
    };
    EXPECT_NEAR(share({}), 0.5, 0.08);
    EXPECT_NEAR(share({"objects.pump.chance=0.1"}), 0.1, 0.05);
    // They are within its range for 8.9 s.
    EXPECT_NEAR(share({"objects.pump.chance=0.1", "objects.pump.every=1s play"}), 0.61, 0.08);
    EXPECT_EQ(share({"objects.pump.range=1.5"}), 0);
    EXPECT_EQ(share({"activities.errand.priority=1"}), 0);
    EXPECT_EQ(share({"people.miller={ count = 0 }", "objects.pump.users=miller"}), 0);
    EXPECT_EQ(share({"activities.drink.when=false", "activities.wash.hours=20:00-21:00"}), 0);
    EXPECT_GT(share({"objects.pump.range=1.5", "objects.pump.sought=true"}), 0.3);
}

/// Two set out together past a pump that tempts them both.
class OneSlot : public ::testing::TestWithParam<std::tuple<const char*, const char*>> {
protected:
    Town town{pump({"objects.pump.chance=1", "objects.pump.offers=drink", "activities.wash.for_orders=true",
                    "people.villagers.count=2", "vars.fire={ of = 'person', start = false }",
                    "activities.flee={ priority = 5, interrupt = { when = 'vars.fire', only = true } }"})};
};

TEST_P(OneSlot, GoesToOneAndIsFreeByTheNextStepWhateverBefallsTheHolder) {
    const auto [animation, blow] = GetParam();
    const populace_person holder = town.find_person("villagers#1");
    ASSERT_TRUE(town.step_until([&, wanted = std::string(animation)] {
        return town.doing("villagers#1") == "drink" && town.stack(holder).back().animation == wanted;
    }));
    EXPECT_EQ(town.doing("villagers#2"), "errand");
    EXPECT_EQ(town.taken("pump"), 1U);
    town.script(fmt::format("0 {}", blow));
    town.step(0.1);
    EXPECT_EQ(town.all(POPULACE_SLOT_FREED, "drink").size(), 1U);
    EXPECT_EQ(town.leaks(), "");
    town.sample(13, town.time() + day, [&] { ASSERT_EQ(town.leaks(), ""); });
    EXPECT_GT(town.all(POPULACE_ACTIVITY_STARTED).back().time, town.time() - (2 * hour));
}

INSTANTIATE_TEST_SUITE_P(
    Blows, OneSlot,
    ::testing::Combine(::testing::Values("walk", "work_the_handle", "drink"),
                       ::testing::Values("kill person=villagers#1 cause=fall", "remove_person person=villagers#1",
                                         "set_var person=villagers#1 name=fire number=1",
                                         "give_order kind=hold person=villagers#1", "remove_place place=pump")));

TEST(Objects, SomeoneTornAwayPlaysTheExit) {
    Town town(pump({"objects.pump.chance=1", "objects.pump.offers=drink", "people.villagers.count=1"}));
    town.observe({40, 0, 0}, 100);
    ASSERT_TRUE(town.step_until([&] { return !town.all(POPULACE_STAGE_STARTED, "drink").empty(); }));
    town.script("0 give_order kind=go person=villagers#1 place=mill");
    town.step(0.3);
    EXPECT_STREQ(town.bodies().at(0).animation, "wipe_mouth");
    town.step(1.5);
    EXPECT_STREQ(town.bodies().at(0).animation, "walk");
}

TEST(Objects, ThePlayerTakesUpAnOfferByAnOrderAndHoldsTheSlot) {
    Town town(pump({"objects.pump.chance=0"}));
    const auto offers = [&](const char* place) {
        return tools::ask<std::int32_t>(populace_get_offers, town.world(), town.holder(place).place,
                                        town.find_person("villagers#1"));
    };
    EXPECT_THAT(offers("pump"), ::testing::UnorderedElementsAre(town.index(POPULACE_ACTIVITIES, "drink"),
                                                                town.index(POPULACE_ACTIVITIES, "wash")));
    EXPECT_TRUE(offers("mill").empty());
    town.script("0 give_order kind=do person=villagers#1 place=pump activity=wash");
    ASSERT_TRUE(town.step_until([&] { return !town.all(POPULACE_STAGE_STARTED, "wash").empty(); }));
    EXPECT_EQ(town.taken("pump"), 1U);
    EXPECT_LT(apart(town.position_of("villagers#1"), {40, 1.2F, 0}), 0.01);
    town.step(9);
    EXPECT_EQ(town.all(POPULACE_ORDER_ENDED).at(0).outcome, POPULACE_DONE);
    EXPECT_EQ(town.taken("pump"), 0U);
}

TEST(Furniture, StandsByItsHostAndFacesTheStreetOnEitherSide) {
    for (const float side : {1.0F, -1.0F}) {
        const Town town(manual_example("objects", 1, {fmt::format("places.baker.position=[50, {}]", 4 * side)}));
        const populace_place bench = town.holder("bench#1").place;
        EXPECT_NEAR(std::abs(town.place(bench).position.x - 50), 3, 0.01);
        EXPECT_NEAR(town.place(bench).position.y, 3 * side, 0.01);
        const populace_slot seat = tools::ask<populace_slot>(populace_get_slots, town.world(), bench).at(0);
        EXPECT_NEAR(std::sin(seat.facing * std::numbers::pi / 180), -side, 0.01);
    }
    EXPECT_EQ(Town(manual_example("objects", 1, {"places.baker.position=[50, 1.5]"})).places().size(), 2U);
}

TEST(Furniture, OnlyTouristsPhotographTheMonumentAndExtrasAreFoundInMidAction) {
    tools::Setup setup{tools::built_in_world("city"), {"clock.start=12:00", "objects.monument.filled=1"}};
    setup.people = 3000;
    Town town(setup);
    town.script("0 set_weather weather=sun");
    town.run_to(at(13));
    town.observe(town.place(town.holder("monument#1").place).position, 70);
    require(populace_fill_scene(town.world()));
    EXPECT_TRUE(std::ranges::any_of(town.bodies(), [&](const populace_body& body) {
        return body.extra && !body.walking && body.progress > 0.05 &&
               body.activity == town.index(POPULACE_ACTIVITIES, "photograph");
    }));
    town.sample(30, at(14), [&] {
        for (const populace_body& body : town.bodies()) {
            ASSERT_TRUE(body.activity != town.index(POPULACE_ACTIVITIES, "photograph") ||
                        std::string_view(town.person(body.person).entry) == "tourists");
        }
    });
    for (const char* activity : {"sit_down", "draw_cash", "window_shop", "take_a_table", "hear_a_song"}) {
        EXPECT_GT(town.tally(activity).done, 0U) << activity;
    }
}

TEST(Furniture, NobodyWalksToAPlaceThatIsOutOfReachButExtrasAreFoundThere) {
    Town town(manual_example("objects", 1,
                             {"places.balcony={ kind = 'bench', position = [20, 3], reachable = false }",
                              "lanes.ledge={ points = [[19, 3.5], [21, 3.5]] }", "objects.bench.chance=1",
                              "objects.bench.filled=1", "people.strangers={ count = 0, without = 'rest' }",
                              "extras.crowd={ entry = 'strangers', per_tile = 6 }"}));
    town.run_for(day);
    EXPECT_EQ(std::ranges::count(town.log, "balcony", &Happening::place), 0);
    town.observe({20, 0, 0}, 50);
    require(populace_fill_scene(town.world()));
    EXPECT_EQ(town.taken("balcony"), 1U);
    EXPECT_EQ(town.warnings(), std::vector<std::string>{});
    town.sample(20, town.time() + (2 * hour), [&] {
        ASSERT_LE(std::ranges::count_if(town.bodies(),
                                        [](const auto& body) {
                                            return apart(body.position, {20, 3, 0}) < 1;
                                        }),
                  2);
    });
}

TEST(Objects, MistakesAreNamed) {
    const std::string base = "places.pump.position = [0, 0]\nactivities.drink = {}\nstimuli.bang = {}\n";
    EXPECT_THAT(complaints(base + "objects.pump.offers = 'drnk'"), HasSubstr(R"(did you mean "drink")"));
    EXPECT_THAT(complaints(base + "objects.pmp.offers = 'drink'"), HasSubstr(R"(did you mean "pump")"));
    EXPECT_THAT(complaints(base + "objects.pump = {}"), HasSubstr("offers"));
    EXPECT_THAT(complaints(base + "objects.pump.offers = 'duck'\nactivities.duck.reacts.to = 'bang'"),
                HasSubstr("is a reaction"));
}

} // namespace
} // namespace populace::testing

// Places that are open only while someone serves there, and the shops, wages and schools of the built-in worlds.

#include "common/worlds.hpp"
#include "staffing_watch.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

constexpr const char* corner_bar = R"(
    clock.start = "09:00"
    [places]
    bar = { position = [0, 0], indoors = true, staffed = true }
    house.position = [20, 0]
    [activities]
    tend = { at = "work", lasts = "2h", hours = "10:00-10:30", per_day = [0, 1], vote = 99, serves = true }
    drink = { at = "bar", lasts = "1h", hours = "09:00-14:00", per_day = [0, 1], vote = 99 }
    rest = { at = "home", lasts = "5min", vote = -0.9 }
    [roles.local]
    [people]
    tess = { home = "house", work = "bar", without = "drink" }
    ann = { home = "house", without = "tend", overrides.drink.hours = "11:45-14:00" }
    bob = { home = "house", without = "tend", overrides.drink.hours = "12:20-14:00" })";

TEST(Staffing, APlaceOpensOnlyWhileSomeoneServesThere) {
    Town town(corner_bar, {"people.ann.overrides.drink.hours='09:00-14:00'"});
    town.watch_everyone();
    town.run_to(at(9.5));
    EXPECT_FALSE(town.is_open("bar"));
    EXPECT_THAT(town.ruled_out("ann", "drink"), HasSubstr("serves there"));
    ASSERT_TRUE(town.step_until([&] { return town.doing("tess") == "tend"; }, 400));
    EXPECT_FALSE(town.is_open("bar")) << "she is only on her way";
    town.run_to(at(10.5));
    EXPECT_TRUE(town.is_open("bar"));
    EXPECT_TRUE(town.is_at("ann", "bar"));
    town.script("0 kill person=tess cause=test");
    EXPECT_FALSE(town.is_open("bar"));
}

TEST(Staffing, TheLastToServeSeesTheCustomersOutAndLetsNoMoreIn) {
    Town town(corner_bar);
    town.run_to(at(12.5));
    EXPECT_TRUE(town.is_at("tess", "bar") && town.is_at("ann", "bar"));
    EXPECT_FALSE(town.is_open("bar"));
    tools::Setup saved = from_text(corner_bar);
    saved.save = {"save", town.save()};
    Town loaded(saved);
    town.run_to(at(15));
    loaded.run_to(at(15));
    EXPECT_EQ(loaded.hash(), town.hash());
    const std::vector<Happening> drinks = town.all(POPULACE_ACTIVITY_ENDED, "drink");
    ASSERT_EQ(drinks.size(), 1U);
    const Happening shift = town.all(POPULACE_ACTIVITY_ENDED, "tend").at(0);
    EXPECT_EQ(shift.outcome, POPULACE_DONE);
    EXPECT_NEAR(shift.time, drinks[0].time + minute, minute);
}

TEST(Staffing, AColleagueTakesOverWithoutAGap) {
    Town town(corner_bar, {"people.tom={home='house',work='bar',without='drink',overrides.tend.hours='12:20-13:00'}"});
    town.run_to(at(12.7));
    EXPECT_TRUE(town.is_open("bar"));
    EXPECT_TRUE(town.is_at("bob", "bar"));
    EXPECT_FALSE(town.is_at("tess", "bar"));
}

TEST(Staffing, StaffStillCountAfterAChangeOfContent) {
    Town town(corner_bar);
    town.run_to(at(11));
    tools::Setup changed = from_text(corner_bar, {"places.aaa={position=[9,9]}"});
    changed.save = {"save", town.save()};
    Town loaded(changed);
    EXPECT_TRUE(loaded.is_open("bar"));
    loaded.run_to(at(15));
    EXPECT_FALSE(loaded.is_open("bar"));
}

TEST(Staffing, APlaceWhereNobodyServesIsWarnedOf) {
    EXPECT_THAT(complaints(corner_bar, {"activities.tend.serves=false"}), HasSubstr("never opens"));
    EXPECT_THAT(complaints(corner_bar, {"people.tess.work='house'"}), HasSubstr("never opens"));
    EXPECT_EQ(complaints(corner_bar), "");
}

TEST(Staffing, FewStaffOpenAFewPlacesSpreadOverTheMapAndEachShiftCoversThem) {
    std::string text = R"(
        kinds.shop = { staffed = true, crew = 3 }
        activities.tend = { at = "work", serves = true }
        roles.clerk = {}
        people.early = { count = 8, work = "shop" }
        people.late = { count = 4, work = "shop" }
        [places]
    )";
    for (int shop = 0; shop < 40; ++shop) {
        text.append("shop").append(std::to_string(shop)).append(" = { kind = 'shop', position = [");
        text.append(std::to_string(10 * shop)).append(", 0] }\n");
    }
    const Town town(text);
    std::map<float, std::set<std::string>> shifts;
    for (const populace_person id : town.people()) {
        shifts[town.place(town.person(id).work).position.x].insert(town.person(id).entry);
    }
    ASSERT_EQ(shifts.size(), 4U);
    EXPECT_GT(shifts.rbegin()->first - shifts.begin()->first, 250);
    for (const auto& [x, entries] : shifts) {
        EXPECT_EQ(entries.size(), 2U) << x;
    }
}

TEST(Staffing, TheCitysSalesDrinksAndLessonsHaveTheirStaff) {
    const tools::Simulation town(tools::Setup{tools::built_in_world("city"), {}, {}, 2000});
    const Custom custom = watch_custom(town, 7, city_visits);
    custom.expect_staff_present();
    for (const char* kind : {"shop", "store", "service", "cafe", "restaurant", "bar", "gym", "culture"}) {
        EXPECT_GE(custom.days_with_sales.at(std::string(kind).append("#1")).size(), 5U) << kind;
    }
}

TEST(Staffing, EachShopOfTheVillageHasStaffAndCustomersOnMostDays) {
    constexpr int days = 56;
    const tools::Simulation town(tools::Setup{tools::built_in_world("village")});
    const Custom custom = watch_custom(
        town, days, {"buy_bread", "buy_cloth", "buy_firewood", "drink", "lessons", "go_to_market", "buy_fish"});
    custom.expect_staff_present();
    for (const char* shop : {"bakehouse", "store", "smithy", "tavern", "market", "woodyard"}) {
        EXPECT_GT(custom.days_with_sales.at(shop).size(), 0.6 * days) << shop;
    }
}

TEST(Staffing, TheCitysMoneyIsEarnedAndSpentAndNeitherPilesUpNorRunsOut) {
    const tools::Simulation town(tools::Setup{tools::built_in_world("city"), {}, {}, 1000});
    const std::size_t coin = position_among(town.names(POPULACE_ITEMS), "coin");
    const auto in_all = [&] {
        const populace_account account = accounts_of(town)[coin];
        return static_cast<double>(account.start + account.made - account.lost);
    };
    require(populace_skip(town.world(), 7 * day));
    const double after_a_week = in_all();
    require(populace_skip(town.world(), 21 * day));
    EXPECT_NEAR(in_all(), after_a_week, 0.1 * after_a_week);
    EXPECT_EQ(leaks_in(town), "");
    std::int64_t spent = 0;
    for (const populace_account& account : accounts_of(town)) {
        spent += account.paid;
    }
    EXPECT_GT(spent, 28 * 1000 * 15);
    EXPECT_GT(accounts_of(town)[coin].earned, 28 * 1000 * 15);
    int penniless = 0;
    for (const populace_person id : town.people()) {
        const std::int32_t purse = town.items({id, {}})[coin];
        EXPECT_LT(purse, 1000);
        penniless += purse < 25 && std::string_view(town.name(POPULACE_ROLES, town.person(id).role)) != "child" ? 1 : 0;
    }
    EXPECT_LT(penniless, 10);
}

} // namespace
} // namespace populace::testing

// Schedules, appointments, posts and forcing.
#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* monk = R"(
    vars.fire = false
    activities.copy.at = "library"
    activities.pray = { at = "chapel", lasts = "20min" }
    activities.stroll = { at = "garden", lasts = "50min", vary = "30min" }
    activities.flee = { lasts = "30min", priority = 1, interrupt = { when = "vars.fire", only = true } }
    places = { library.position = [81, 0], chapel.position = [0, 81], garden.position = [-81, 0] }
    roles.monk.schedule = { "09:00-15:00" = "copy", "12:00-13:00" = "pray", "sunset" = "pray" }
    people.odo = {}
)";

TEST(Schedules, AreKeptAndTheChooserFillsAroundThem) {
    Town town(monk);
    town.watch_everyone();
    for (int days = 0; days < 20; ++days) {
        for (const auto& [hours, place] : {std::pair{9.0, "library"},
                                           {11.5, "library"},
                                           {12.0, "chapel"},
                                           {12.99, "chapel"},
                                           {13.3, "library"},
                                           {14.99, "library"},
                                           {15.4, "garden"}}) {
            town.run_to((days * day) + at(hours));
            ASSERT_TRUE(town.is_at("odo", place)) << "day " << days + 1 << " at " << hours;
        }
    }
    town.run_to(20 * day);
    EXPECT_EQ(town.tally("pray").started, 40U);
    EXPECT_NEAR(town.tally("pray").seconds, 20 * 82 * minute, 20 * minute);
    EXPECT_THAT(town.ruled_out("odo", "copy"), HasSubstr("only starts when a schedule"));
    town.run_to((20 * day) + at(10));
    EXPECT_STREQ(town.explain(town.find_person("odo"), 0).reason, "Their schedule has it at 09:00-15:00.");
    EXPECT_EQ(town.explain(town.find_person("odo"), 0).cause, POPULACE_SCHEDULED);
}

TEST(Schedules, YieldToAHigherInterruptAndResumeOnlyWithinTheirHours) {
    for (const auto& [hours, afterwards] : {std::pair{10.0, "copy"}, {14.9, "stroll"}}) {
        Town town(monk);
        town.run_to(at(hours));
        town.set("", "fire", 1);
        town.run_for(3);
        EXPECT_EQ(town.doing("odo"), "flee");
        town.set("", "fire", 0);
        town.run_for(31 * minute);
        EXPECT_EQ(town.doing("odo"), afterwards);
    }
}

TEST(Appointments, WakeASleeperAndTurnRoundAWalker) {
    for (const char* pastime : {"activities.other={at='hut',lasts='30h',priority=9}", "activities.other={at='peak'}"}) {
        Town town(R"(
            places = { hut.position = [0, 0], peak.position = [-9000, 0], ford.position = [243, 0] }
            activities.other = {}
            roles.any.weights.appointment = 0
            people.ann = { home = "hut", appointments = { at = "ford", by = "23:50" } }
        )",
                  {pastime, "places.peak.position=[-8000,0]"});
        town.run_to(at(23) + (50 * minute));
        EXPECT_TRUE(town.is_at("ann", "ford"));
        EXPECT_NEAR(town.all(POPULACE_TRIP_ENDED, "appointment").at(0).time, town.time() - (2 * minute), 2 * minute);
    }
}

constexpr const char* staffed_shop = R"(
    vars.away = { of = "person", start = false }
    activities = { tend = {}, loaf.at = "home", browse = { at = "shop", lasts = "50min" } }
    places.hut.position = [40, 0]
    places.shop = { position = [0, 0], slots = { any = 1, tend.offset = [1, 0] } }
    posts.tend = { at = "shop", hours = "08:00-20:00", shifts = "14:00", overtime = "90min", staff = ["ann", "bob"], opens = true, when = "not vars.away" }
    roles.any.activities = "loaf"
    people = { ann.home = "hut", bob.home = "hut", cat = { activities = "browse", without = "loaf" } }
)";

TEST(Schedules, TwoWhoAreToChatAtTheSameTimeAndPlaceDoSoInOneGo) {
    Town town(R"(
        places.well.position = [0, 0]
        activities.loaf = { at = "well", lasts = "10h" }
        activities.chat = { at = "well", stages = [{ pick = "partner" }, { do = "talk", lasts = "30min" }] }
        roles.local = { activities = ["loaf"], schedule."09:00" = "chat" }
        people.friends = { count = 2, start = "well" }
    )");
    town.run_to(at(10));
    EXPECT_EQ(town.all(POPULACE_SCENE_JOINED).size(), 2U);
    EXPECT_EQ(town.tally("chat").done, 2U);
}

TEST(Posts, StaffDoNotCompeteWithCustomersWhoLeaveAtClosing) {
    Town town(staffed_shop);
    town.run_to(at(7.9));
    EXPECT_EQ(town.tally("browse").started, 0U);
    town.run_to(at(9));
    EXPECT_TRUE(town.is_at("ann", "shop") && town.is_at("cat", "shop"));
    town.run_to(at(14.2));
    EXPECT_EQ(apart(town.position(town.find_person("bob")), {1, 0, 0}), 0);
    EXPECT_EQ(town.doing("ann"), "loaf");
    town.run_to(at(20) + 1);
    EXPECT_EQ(town.doing("cat"), "");
    EXPECT_EQ(town.doing("bob"), "loaf");
    EXPECT_EQ(town.leaks(), "");
}

TEST(Posts, AreHeldUntilRelievedButOvertimeIsBounded) {
    for (const auto& [back, leaves] : {std::pair{14.5, 14.6}, {19.0, 15.5}}) {
        Town town(staffed_shop, {"people.bob.vars.away=true"});
        town.run_to(at(back));
        town.set("bob", "away", 0);
        town.run_to(at(19.5));
        EXPECT_NEAR(town.all(POPULACE_POST_LEFT).at(0).time, at(leaves), 6 * minute);
        EXPECT_EQ(town.all(POPULACE_POST_TAKEN).size(), 2U);
    }
}

constexpr const char* woodyard = R"(
    vars = { away = { of = "person", start = false }, bell = false }
    items = { coin = {}, axe = {} }
    activities.chop.stages = [{ do = "fetch", takes.axe = 1 }, { do = "chop", lasts = "1h", earns.coin = 8 }]
    activities.bow = { lasts = "10min", priority = 1, interrupt = { when = "vars.bell and self.at_work", only = true } }
    activities.loaf.at = "home"
    places = { hut.position = [400, 0], yard = { position = [0, 0], items = { coin = 99, axe = 9 } } }
    posts.chop = { at = "yard", hours = "09:00-17:00", staff = ["ann", "bob"], when = "not vars.away" }
    roles.any = {}
    people = { ann = { home = "hut", work = "yard" }, bob.extends = "ann" }
)";

TEST(Posts, AreTakenUpWhereTheyWereLeftAfterAnInterrupt) {
    Town town(woodyard);
    for (const double hours : {11, 14}) {
        town.run_to(at(hours));
        town.set("", "bell", 1);
        town.run_for(minute);
        EXPECT_EQ(town.doing("bob"), "chop");
        town.set("", "bell", 0);
    }
    town.run_to(at(18));
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_RESUMED, "chop").size(), 2U);
    EXPECT_EQ(town.has("ann", "axe"), 1);
    EXPECT_EQ(town.has("ann", "coin"), 8);
    EXPECT_EQ(town.has("bob", "axe"), 0);
}

TEST(Posts, PayAShiftOnceWhoeverCoversIt) {
    for (const auto& [leaves, paid] : {std::pair{10, "bob"}, {15, "ann"}}) {
        Town town(woodyard);
        town.run_to(at(leaves));
        town.set("ann", "away", 1);
        town.run_to(at(18));
        EXPECT_EQ(town.account("coin").earned, 8);
        EXPECT_EQ(town.has(paid, "coin"), 8);
    }
}

TEST(Posts, WithARoundToWalkRepeatItWithoutAFalseStart) {
    Town town(woodyard, {"activities.chop.stages=[{do='a',lasts='9min'},{go='hut'},{do='b',lasts='9min'}]"});
    town.run_to(at(16.9));
    EXPECT_GE(town.tally("chop").done, 3U);
    for (const Happening& event : town.all(POPULACE_ACTIVITY_STARTED, "loaf")) {
        EXPECT_TRUE(event.person != 1 || event.time < at(9));
    }
}

TEST(Schedules, OfOnePersonLeaveTheActivityToOthersAndCanBeForOneDay) {
    Town town(R"(
        activities = { sleep = {}, meet = { at = "ford" }, stir = {} }
        places.ford.position = [9, 0]
        roles.any = {}
        people.ann.without = ["meet", "stir"]
        people.bob.schedule = { "weekends 01:00-02:00" = "sleep", "day 3 sunset" = "meet" }
    )");
    town.run_to(14 * day);
    EXPECT_EQ(town.doing("ann"), "sleep");
    EXPECT_EQ(std::ranges::count(town.all(POPULACE_ACTIVITY_STARTED, "sleep"), 2U, &Happening::person), 4);
    ASSERT_EQ(town.tally("meet").started, 1U);
    EXPECT_NEAR(town.all(POPULACE_STAGE_STARTED, "meet")[0].time, (2 * day) + at(18.5), hour);
}

TEST(Families, AreDealtOneHome) {
    const Town town(R"(
        kinds.house = {}
        town.people_per_place.house = 3
        roles.any = {}
        people = { a = { family = "x", home = "house", count = 2 }, b.extends = "a", c = { extends = "a", family = "y" } }
    )");
    const auto home = [&town](const char* who) { return town.person(town.find_person(who)).home.value; };
    EXPECT_EQ(home("a#1"), home("b#2"));
    EXPECT_EQ(home("c#1"), home("c#2"));
    EXPECT_NE(home("a#1"), home("c#1"));
}

TEST(Posts, AtAKindAreStaffedAtEachPlaceByThoseWhoWorkThere) {
    Town town(R"(
        kinds = { shop = {}, house = {} }
        town.people_per_place = { shop = 3, house = 5 }
        posts.tend = { at = "shop", hours = "09:00-17:00", opens = true }
        activities = { tend = {}, loaf.at = "home" }
        roles.any = {}
        people.clerks = { count = 1800, home = "house", work = "shop" }
    )");
    town.run_to(at(9));
    EXPECT_EQ(town.tally("tend").people, 600U);
    for (const Happening& event : town.all(POPULACE_POST_TAKEN)) {
        ASSERT_TRUE(town.is_open(event.place));
        ASSERT_EQ(town.place(town.person({event.person}).work).key, event.place);
    }
    EXPECT_EQ(town.all(POPULACE_POST_TAKEN).size(), 600U);
}

TEST(Posts, WithUnknownStaffAreRefused) {
    EXPECT_THAT(complaints(staffed_shop, {"posts.tend.staff=['anne']"}), HasSubstr(R"(did you mean "ann")"));
}

TEST(Forcing, BringsThemToOnePlaceAtOneTimeButSparesWhatMattersMore) {
    Town town(R"(
        activities.round = { at = "inn", hours = "12:00-13:00", per_day = [0, 1], vote = 9, forces = { do = "drink", on = "colleagues" } }
        activities.drink.at = "inn"
        activities.dig = { at = "start", lasts = "6h10min" }
        places.west = { kind = "inn", position = [-90, 0] }
        places.east = { kind = "inn", position = [200, 0] }
        places.start.position = [0, 0]
        places.far.position = [190, 0]
        roles.any.activities = "dig"
        people.ann = { work = "start", activities = "round", overrides.round.hours = "12:05-13:00" }
        people.bob = { work = "start", overrides.dig.at = "far" }
        people.cy = { work = "start", overrides.dig = { priority = 1, lasts = "9h" } }
        people.di.work = "far"
    )");
    town.watch_everyone();
    town.run_to(at(13));
    const std::vector<Happening> drinks = town.all(POPULACE_STAGE_STARTED, "drink");
    ASSERT_EQ(drinks.size(), 1U);
    EXPECT_EQ(drinks[0].place, "west");
    EXPECT_NEAR(town.all(POPULACE_TRIP_ENDED, "round").at(0).time, drinks[0].time, minute);
    EXPECT_THAT(town.explain(town.find_person("bob"), 0).reason, HasSubstr("ann called them"));
}

TEST(Forcing, TwoActivitiesThatForceEachOtherStillGetDone) {
    Town town(R"(
        activities.tick = { lasts = "20min", forces = { do = "tock", on = "family" } }
        activities.tock = { lasts = "20min", forces = { do = "tick", on = "family" } }
        roles.any.activities = "tick"
        people.triplets = { count = 3, family = "x" }
    )");
    town.run_for(day);
    EXPECT_LT(town.tally("tick").started + town.tally("tock").started, 2U * 3 * 72);
}

TEST(Forcing, TwoInstantActivitiesThatForceEachOtherDoBoundedWork) {
    Town town(R"(
        activities.tick = { lasts = "0s", vote = 9, forces = { do = "tock", on = "family" } }
        activities.tock = { lasts = "0s", forces = { do = "tick", on = "family" } }
        activities.whittle = { lasts = "20min", vote = -10 }
        roles.any.activities = ["tick", "whittle"]
        people.twins = { count = 2, family = "x" }
    )");
    town.run_for(day);
    EXPECT_GT(town.tally("tock").started, 10U);
    EXPECT_LT(town.tally("tick").started + town.tally("tock").started, 400U);
    EXPECT_GT(town.tally("whittle").seconds, 2 * 0.99 * day);
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_STALLED).size(), 2U);
}

} // namespace
} // namespace populace::testing

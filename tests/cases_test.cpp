// Ways in which background populations go wrong in real games.
#include "support.hpp"

#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* bedtime = R"(
    clock.start = "21:00"
    activities.sleep = { hours = "21:00-05:00", priority = 1, stages = [
        { go = "home" }, { do = "undress", lasts = "10min" }, { do = "sleep", lasts = "8h" }] }
    activities.work = { at = "field", hours = "05:00-21:00", lasts = "20min" }
    lanes.road.points = [[0, 0], [100, 0], [100, 60]]
    places.field.bounds = [-10, 5, 10, 25]
    places.hut = { bounds = [104, 50, 114, 60], indoors = true }
    roles.farmer = {}
    people.farmers = { count = 20, home = "hut", start = "field" }
)";

TEST(Cases, SkippingDuringEachStageOfGoingToBedLeavesPeopleSomewhereSensible) {
    for (const auto& [start, stage] : {std::pair{21.1, "go"}, {21.45, "undress"}, {23.0, "sleep"}}) {
        for (const double skip : {minute, 8 * hour, 30 * day}) {
            Town town(bedtime);
            town.run_to(at(start));
            ASSERT_STREQ(town.stack(town.find_person("farmers#1")).back().stage_name, stage);
            town.run_for(skip);

            const double clock = std::fmod(town.time(), day) / hour;
            std::set<std::pair<float, float>> points;
            for (const populace_person id : town.people()) {
                const populace_person_info person = town.person(id);
                const populace_point point = town.position(id);
                points.emplace(point.x, point.y);
                EXPECT_GT(town.stack(id).back().ends, town.time());
                EXPECT_TRUE(person.walking || apart(point, town.place(person.place).position) < 15);
                EXPECT_TRUE(point.x >= -10 && point.x <= 114 && point.y >= 0 && point.y <= 60);
                if (clock > 21.5 || clock < 5.3 || (clock > 6.2 && clock < 21)) {
                    EXPECT_EQ(town.doing(person.key), clock > 21 || clock < 6 ? "sleep" : "work");
                }
            }
            EXPECT_GE(points.size(), 19U);
            EXPECT_EQ(town.leaks(), "");
        }
    }
}

constexpr const char* one_bench = R"(
    clock = { start = "12:00", tick = "1min" }
    cycles.bell.value = "false"
    activities.sit = { stages = [{ go = "bench" }, { do = "settle", lasts = "10min" }, { do = "doze", lasts = "1h" }] }
    activities.pray = { at = "chapel", lasts = "2h", interrupt = { when = "cycles.bell > 0 and traits.devout", only = true } }
    traits.devout = {}
    places.bench = { position = [81, 0], slots = 1 }
    places.chapel.position = [0, 10]
    roles.anyone = {}
    people.ann.traits = ["devout"]
    people.bob = {}
)";

TEST(Cases, OfTwoWhoWantOneSlotTheFirstGetsItAndTheOtherIsToldWhy) {
    Town town(one_bench);
    town.watch_everyone();
    town.run_for(0);
    EXPECT_EQ(town.doing("ann"), "sit");
    EXPECT_EQ(town.doing("bob"), "");
    EXPECT_THAT(town.ruled_out("bob", "sit"), HasSubstr("full"));
    town.sample(minute, at(24), [&] { ASSERT_EQ(town.leaks(), ""); });
}

TEST(Cases, InterruptingTheHolderAtAnyStageFreesTheSlotAtOnce) {
    for (const auto& [minutes, stage] : {std::pair{5, "go"}, {15, "settle"}, {40, "doze"}}) {
        Town town(one_bench, {"cycles.bell.value=world.hour * 60 > " + std::to_string((12 * 60) + minutes - 0.5)});
        town.run_for((minutes * minute) - 1);
        ASSERT_STREQ(town.stack(town.find_person("ann")).back().stage_name, stage);
        town.run_for(1);
        EXPECT_EQ(town.doing("ann"), "pray");
        EXPECT_EQ(town.all(POPULACE_SLOT_FREED, "sit").size(), 1U);
        town.run_for(7 * minute);
        EXPECT_EQ(town.doing("bob"), "sit");
        town.sample(minute, at(18), [&] { ASSERT_EQ(town.leaks(), ""); });
    }
}

std::string seats(int count, int slots_each) {
    std::string text = R"(
        activities.sit = { at = "seat", lasts = "1h", per_day = [0, 1] }
        roles.anyone = {}
        people.crowd.count = 30
    )";
    for (int i = 0; i < count; ++i) {
        text += "places.s" + std::to_string(i) + " = { kind = 'seat', position = [" + std::to_string(i) +
                ", 5], slots = " + std::to_string(slots_each) + " }\n";
    }
    return text;
}

TEST(Cases, ElevenOfThirtySitAndTheRestGetTheirTurn) {
    for (const std::string& world : {seats(11, 1), seats(1, 11)}) {
        Town town(world);
        town.run_for(minute);
        EXPECT_EQ(town.tally("sit").people, 11U);
        town.sample(minute, at(9.5), [&] { ASSERT_EQ(town.leaks(), ""); });
        EXPECT_EQ(town.tally("sit").done, 30U);
    }
}

TEST(Cases, NobodyKeepsASeatForEverWhileOthersWait) {
    Town town(seats(1, 11), {"activities.sit={at='seat'}"});
    town.run_for(12 * hour);
    std::set<std::uint64_t> sat;
    for (const Happening& event : town.all(POPULACE_SLOT_TAKEN)) {
        sat.insert(event.person);
    }
    EXPECT_EQ(sat.size(), 30U);
    EXPECT_GT(town.tally("sit").seconds, 0.9 * 11 * 12 * hour);
}

TEST(Cases, WithNoSeatsCheckComplainsAndPeopleIdle) {
    EXPECT_THAT(complaints(seats(0, 1)), HasSubstr(R"(no place of kind "seat")"));
    EXPECT_THAT(complaints(seats(0, 1) + "kinds.seat = {}"), HasSubstr("warning: nobody can do \"sit\""));
    EXPECT_THAT(complaints(seats(3, 0)), HasSubstr("slots = 0"));
    Town town(seats(3, 0));
    town.run_for(hour);
    EXPECT_EQ(town.all(POPULACE_IDLE_STARTED).size(), 30U);
}

TEST(Cases, NobodySleepsInABedThatIsSomeoneElsesOrOutOfReach) {
    Town town(R"(
        activities.sleep = { at = "bed", lasts = "3h", vary = "1h" }
        activities.stretch = { at = "yard" }
        areas.sealed = {}
        places.yard.position = [0, 0]
        places.walled_in = { kind = "bed", position = [1, 0], area = "sealed" }
        places.anns = { kind = "bed", position = [2, 0], owner = "ann" }
        places.lords = { kind = "bed", position = [3, 0], owner = "grey" }
        places.common = { kind = "bed", position = [60, 0] }
        roles.anyone = {}
        people = { ann = {}, bob = {}, lord = { family = "grey" } }
    )");
    town.run_for(30 * day);
    std::map<std::string, std::set<std::string>> beds;
    for (const Happening& event : town.all(POPULACE_SLOT_TAKEN, "sleep")) {
        beds[town.person({event.person}).key].insert(event.place);
    }
    const std::map<std::string, std::set<std::string>> expected{
        {"ann", {"anns"}}, {"bob", {"common"}}, {"lord", {"lords"}}};
    EXPECT_EQ(beds, expected);
}

constexpr const char* cold_guard = R"(
    clock = { start = "12:00", tick = "1min" }
    weather.sun = { when = "floor(world.hour * 60 + 0.5) % 2 == 0" }
    weather.rain = { chance = 1, when = "floor(world.hour * 60 + 0.5) % 2 == 1" }
    weather.snow.chance = 0
    cycles.danger.value = "false"
    needs.food = { start = -0.4, drift = -0.2 }
    needs.warmth.start = -0.5
    influences.wet = { when = "world.weather == 'rain' and not self.sheltered", effects = { warmth = -0.5 } }
    activities.guard = { at = "post", lasts = "4h", priority = 2 }
    activities.dry_off = { at = "shelter", priority = 1, interrupt = { when = "world.weather == 'rain' and not self.sheltered", only = true } }
    activities.eat = { at = "kitchen", lasts = "30min", priority = 3, effects = { food = 3 }, interrupt = { below = { food = -0.5 }, only = true } }
    activities.fight = { lasts = "5min", priority = 9, interrupt = { when = "cycles.danger > 0", only = true } }
    places.post.position = [0, 0]
    places.east = { kind = "kitchen", position = [81, 0], indoors = true }
    places.west = { kind = "kitchen", position = [-81, 0], indoors = true }
    roles.guard = {}
    people.guard.start = "post"
)";

TEST(Cases, AHungryGuardInFlickeringRainCommitsEatsAndReturns) {
    Town town(cold_guard);
    town.run_to(at(15));
    EXPECT_GT(town.all(POPULACE_WEATHER_CHANGED).size(), 170U);
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_STARTED).size(), 2U);
    EXPECT_EQ(town.tally("eat").done, 1U);
    EXPECT_EQ(town.all(POPULACE_TRIP_STARTED).size(), 2U);
    EXPECT_EQ(town.doing("guard"), "guard");
    EXPECT_EQ(apart(town.position(town.find_person("guard")), {0, 0, 0}), 0);
}

TEST(Cases, SomeoneWhoSheltersFromFlickeringRainStaysIn) {
    Town town(cold_guard, {"activities.guard.priority=0", "needs.food.drift=0"});
    town.run_to(at(20));
    EXPECT_EQ(town.all(POPULACE_TRIP_STARTED).size(), 1U);
    EXPECT_TRUE(town.person(town.find_person("guard")).sheltered);
}

TEST(Cases, DangerStillInterruptsTheMealAtOnce) {
    Town town(cold_guard, {"cycles.danger.value=world.hour > 12.74 and world.hour < 12.8"});
    town.run_to(at(12.75));
    EXPECT_EQ(town.doing("guard"), "fight");
    EXPECT_EQ(town.stack(town.find_person("guard")).size(), 3U);
    town.run_to(at(15));
    EXPECT_EQ(town.tally("eat").done, 1U);
    EXPECT_EQ(town.doing("guard"), "guard");
}

TEST(Cases, ABestActivityThatFailsAtOnceIsBackedOffFromAndReportedOnce) {
    Town town(R"(
        activities.duel = { vote = 100, stages = [{ pick = "partner", wait = "0s" }] }
        activities.whittle = { lasts = "20min", vote = -10 }
        roles.anyone = {}
        people.ann = {}
    )");
    town.run_for(day);
    EXPECT_LT(town.tally("duel").failed, 100U);
    EXPECT_GT(town.tally("whittle").seconds, 0.99 * day);
    ASSERT_EQ(town.all(POPULACE_ACTIVITY_STALLED).size(), 1U);
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_STALLED).front().outcome, POPULACE_FAILED);
}

TEST(Cases, TwoInstantActivitiesThatCallForEachOtherDoBoundedWork) {
    for (const char* cause : {"vote = 100", "interrupt = { when = true, again_after = '1s' }"}) {
        Town town(std::string("activities.tick = { lasts = '0s', follows = ['tock'], ") + cause +
                  " }\nactivities.tock = { lasts = '0s', follows = ['tick'], " + cause + R"( }
            activities.whittle = { lasts = "20min", vote = -10 }
            roles.anyone = {}
            people.ann = {}
        )");
        town.run_for(day);
        EXPECT_LT(town.tally("tick").started + town.tally("tock").started, 200U);
        EXPECT_GT(town.tally("whittle").seconds, 0.99 * day);
        EXPECT_EQ(town.all(POPULACE_ACTIVITY_STALLED, "tick").size(), 1U);
        EXPECT_EQ(town.all(POPULACE_ACTIVITY_STALLED, "tock").size(), 1U);
    }
}

TEST(Cases, WithoutFoodTheyDoSomethingElseSayWhyAndEatSoonAfterItReturns) {
    Town town(R"(
        clock.start = "12:00"
        needs.food = { start = -0.6, drift = -0.1 }
        activities.eat = { at = "stall", lasts = "30min", effects = { food = 3 }, interrupt.below.food = -0.5 }
        activities.weave.lasts = "4h"
        places.stall = { position = [0, 0], open = "13:00-12:00" }
        roles.anyone = {}
        people.ann.start = "stall"
    )");
    town.watch_everyone();
    town.run_to(at(12.9));
    EXPECT_EQ(town.doing("ann"), "weave");
    EXPECT_THAT(town.ruled_out("ann", "eat"), HasSubstr("closed"));
    town.run_to(at(13.1));
    EXPECT_EQ(town.doing("ann"), "eat");
}

} // namespace
} // namespace populace::testing

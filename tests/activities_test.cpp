#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

constexpr const char* errand = R"(
    clock = { start = "12:00", tick = "1min" }
    cycles.storm.value = "false"
    activities.shop = { at = "shop", lasts = "1h" }
    activities.hide = { at = "shelter", lasts = "20min", interrupt = { when = "cycles.storm > 0 and not self.sheltered", only = true } }
    lanes.road.points = [[0, 0], [162, 0]]
    places.hut = { position = [0, 0], indoors = true }
    places.barn = { position = [81, 27], indoors = true }
    places.stall = { kind = "shop", position = [162, 0] }
    roles.anyone = {}
    people.ann.home = "hut"
)";

TEST(Stages, LastTheirDurationGiveOrTakeTheDeviation) {
    Town town("activities.talk = { lasts = '60min', vary = '10min' }\nroles.anyone = {}\npeople.ann = {}");
    town.run_for(40 * day);
    const std::vector<Happening> starts = town.all(POPULACE_ACTIVITY_STARTED);
    std::vector<double> minutes;
    for (std::size_t i = 1; i < starts.size(); ++i) {
        minutes.push_back((starts[i].time - starts[i - 1].time) / minute);
    }
    EXPECT_THAT(std::ranges::min(minutes), ::testing::DoubleNear(50.25, 0.25));
    EXPECT_THAT(std::ranges::max(minutes), ::testing::DoubleNear(69.75, 0.25));
}

TEST(Stages, RunInOrderOnEitherClock) {
    Town town(errand, {"activities.shop={stages=[{do='wave',lasts='3s play'},{go='shop'},{do='haggle',lasts='10min * "
                       "3'},{go='home'}]}"});
    town.run_for(71 * minute);
    const std::vector<Happening> stages = town.all(POPULACE_STAGE_STARTED);
    EXPECT_EQ(stages.at(0).name, "wave");
    EXPECT_EQ(town.all(POPULACE_TRIP_STARTED).at(0).time, at(12) + 30);
    EXPECT_EQ(stages.at(1).name, "haggle");
    EXPECT_NEAR(stages.at(1).time, at(12) + 30 + (20 * minute), 1);
    EXPECT_NEAR(town.all(POPULACE_ACTIVITY_ENDED).at(0).time, at(12) + 30 + (70 * minute), 2);
}

TEST(Places, TheSlotIsClaimedOnSettingOut) {
    Town town(errand);
    town.run_for(minute);
    EXPECT_TRUE(town.person(town.find_person("ann")).walking);
    EXPECT_EQ(town.taken("stall"), 1U);
}

TEST(Places, VisitorsLeaveAtClosingAndDoNotSetOutTooLate) {
    Town town(errand, {"places.stall.open=09:00-12:45"});
    town.run_to(at(14));
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED).at(0).time, at(12.75));
    EXPECT_EQ(town.tally("shop").started, 1U);

    Town late(errand, {"places.stall.open=09:00-12:15"});
    late.run_to(at(14));
    EXPECT_EQ(late.tally("shop").started, 0U);
}

TEST(Places, StaffDoNotCompeteWithVisitorsOrKeepTheHours) {
    Town town(errand, {"places.stall.visitors=2", "places.stall.open=12:00-13:00", "people.ann.count=5",
                       "people.ann.role=anyone", "activities.serve={at='work',lasts='5h'}",
                       "roles.staff={activities=['serve']}", "people.zed={role='staff',work='stall'}"});
    town.run_for(minute);
    EXPECT_EQ(town.taken("stall"), 3U);
    town.run_to(at(14));
    EXPECT_EQ(town.doing("zed"), "serve");
    EXPECT_EQ(town.taken("stall"), 1U);
}

TEST(Places, AConditionOnThePlacePicksAmongThem) {
    Town town(errand,
              {"places.mall={kind='shop',position=[300,0],indoors=true}", "activities.shop.when=place.indoors"});
    town.run_for(minute);
    EXPECT_EQ(town.taken("mall"), 1U);
}

TEST(Places, NobodyGoesBeyondMaxWalk) {
    Town town(errand, {"roles.anyone.max_walk=15min"});
    town.watch_everyone();
    town.run_for(minute);
    EXPECT_THAT(town.ruled_out("ann", "shop"), HasSubstr("max_walk"));
}

TEST(Interrupts, AWalkerTurnsOffForTheNearestShelterWithoutAJumpAndThenWalksOn) {
    Town town(errand, {"cycles.storm.value=world.hour > 12.16 and world.hour < 12.4"});
    const populace_person ann = town.find_person("ann");
    populace_point last = town.position(ann);
    town.sample(1, at(13.5), [&] {
        const populace_point now = town.position(ann);
        ASSERT_LE(apart(now, std::exchange(last, now)), 0.136);
    });
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_STARTED, "hide").at(0).place, "barn");
    EXPECT_NEAR(town.all(POPULACE_TRIP_STARTED, "hide").at(0).length, 27, 0.2);
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_RESUMED, "shop").size(), 1U);
    EXPECT_EQ(town.taken("stall"), 1U);
}

TEST(Interrupts, TheActivityBeneathResumesForTheTimeThatWasLeft) {
    Town town(errand, {"cycles.storm.value=world.hour > 12.99 and world.hour < 13.2", "activities.shop.per_day=[0,1]"});
    town.run_to(at(18));
    EXPECT_EQ(town.tally("hide").done, 1U);
    EXPECT_EQ(town.tally("shop").done, 1U);
    EXPECT_EQ(town.tally("shop").seconds, hour);
}

TEST(Interrupts, WhatNoLongerMakesSenseIsAbortedAndNobodyStepsBackIntoTheStorm) {
    Town town(errand, {"cycles.storm.value=world.hour > 12.99 and world.hour < 16"});
    town.watch_everyone();
    town.run_to(at(15.9));
    EXPECT_EQ(town.tally("shop").aborted, 1U);
    EXPECT_EQ(town.tally("hide").started, 1U);
    EXPECT_THAT(town.ruled_out("ann", "shop"), HasSubstr("set off hide"));
    town.run_to(at(16.3));
    EXPECT_EQ(town.doing("ann"), "shop");
}

TEST(Interrupts, OneThatWasPausedIsDroppedOnceItsCauseHasPassed) {
    Town town(errand, {"cycles.storm.value=world.hour > 12.49 and world.hour < 12.7", "needs.food={start=0,drift=-1}",
                       "activities.eat={priority=1,effects={food=9},interrupt={only=true,below={food=-0.6}}}"});
    town.run_to(at(13.7));
    EXPECT_EQ(town.tally("hide").aborted, 1U);
    EXPECT_EQ(town.doing("ann"), "shop");
}

TEST(Interrupts, DoNotDisturbAHigherPriority) {
    Town town(errand, {"cycles.storm.value=world.hour > 12.5", "activities.shop.priority=1"});
    town.run_to(at(13.3));
    EXPECT_EQ(town.tally("hide").started, 0U);
}

constexpr const char* tavern = R"(
    clock.start = "12:00"
    activities.chat = { per_day = [0, 1], stages = [
        { go = "bar" }, { pick = "partner", wait = "30min" }, { go = "partner" }, { do = "talk", lasts = "1h", vary = "10min" }] }
    activities.drink = { at = "bar", lasts = "2h", per_day = [0, 1] }
    activities.flee = { priority = 5, interrupt = { when = "cycles.fire > 0", only = true } }
    cycles.fire.value = "false"
    places = { bar.bounds = [0, 0, 12, 12], lane.position = [87, 6] }
    roles = { talker.activities = ["chat"], drinker.activities = ["drink", "flee"] }
    people.ann = { role = "talker", start = "bar" }
    people.bob = { role = "drinker", start = "lane" }
)";

TEST(Scenes, ThePickerWaitsForSomeoneWhoThenTakesPartOutsideTheirCountsAndResumes) {
    Town town(tavern);
    town.run_to(at(12.5));
    EXPECT_EQ(town.doing("bob"), "chat");
    EXPECT_TRUE(town.stack(town.find_person("bob")).back().guest);
    EXPECT_LT(apart(town.position(town.find_person("ann")), town.position(town.find_person("bob"))), 1);
    town.run_to(at(16));
    EXPECT_EQ(town.tally("chat").started, 1U);
    EXPECT_EQ(town.tally("chat").done, 1U);
    EXPECT_EQ(town.tally("drink").seconds, 2 * hour);
    const std::vector<Happening> left = town.all(POPULACE_SCENE_LEFT);
    ASSERT_EQ(left.size(), 2U);
    EXPECT_EQ(left[0].time, left[1].time);
}

TEST(Scenes, PickingWaitsABoundedTime) {
    Town town(tavern, {"people.bob.count=0"});
    town.run_to(at(14));
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED).at(0).time, at(12.5));
    EXPECT_EQ(town.tally("chat").failed, 1U);
}

TEST(Scenes, AThirdJoinsButNotAFourth) {
    Town town(tavern, {"people.ann.count=2", "people.bob.role=talker", "people.cat={role='talker',start='far'}",
                       "places.far={position=[120,6]}"});
    town.run_to(at(12.4));
    EXPECT_EQ(town.all(POPULACE_SCENE_JOINED).size(), 3U);
    EXPECT_STREQ(town.stack(town.find_person("cat")).back().stage_name, "pick");
    town.run_to(at(15));
    EXPECT_EQ(town.tally("chat").done, 3U);
}

TEST(Scenes, NobodyTalksToThinAir) {
    Town town(tavern, {"cycles.fire.value=world.hour >= 12.5"});
    town.run_to(at(12.5) + 1);
    EXPECT_EQ(town.doing("bob"), "flee");
    EXPECT_EQ(town.doing("ann"), "");
    EXPECT_EQ(town.leaks(), "");
}

TEST(Scenes, ThoseWhoAreBusyOrUnwantedAreNotPicked) {
    for (const char* setting :
         {"activities.drink.priority=1", "activities.chat.stages.2.with=partner.role == 'talker'"}) {
        Town town(tavern, {setting});
        town.run_to(at(14));
        EXPECT_EQ(town.tally("chat").failed, 1U) << setting;
    }
}

TEST(Listeners, HearOnlyTheirKindAndPersonOnceOrForGood) {
    const tools::Simulation town(from_text("activities.hum = {}\nroles.anyone = {}\npeople = { ann = {}, bob = {} }"));
    const auto heard = [&town] {
        require(populace_skip(town.world(), 3.5 * hour));
        std::string text;
        for (const populace_event& event : town.events()) {
            text +=
                std::string(town.person(event.person).key) + (event.kind == POPULACE_ACTIVITY_STARTED ? "+ " : "- ");
        }
        return text;
    };
    EXPECT_EQ(heard(), "");
    require(populace_listen(town.world(), POPULACE_ACTIVITY_ENDED, town.find_person("bob"), false));
    require(populace_listen(town.world(), POPULACE_ACTIVITY_STARTED, tools::everyone, true));
    EXPECT_EQ(heard(), "bob- ann+ bob- bob- bob- ");
    require(populace_stop_listening(town.world(), POPULACE_ACTIVITY_ENDED, town.find_person("bob")));
    EXPECT_EQ(heard(), "");
}

} // namespace
} // namespace populace::testing

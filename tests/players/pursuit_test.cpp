// Following, escorting, chasing and fleeing someone who moves.
#include "common/failure.hpp"
#include "common/script.hpp"
#include "playing.hpp"

#include <cmath>
#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;
using tools::require;

double gap(const Town& town, const std::string& who) {
    return apart(town.position_of(who), town.position_of("player"));
}

populace_outcome outcome_of_order(const Town& town) { return town.all(POPULACE_ORDER_ENDED).at(0).outcome; }

constexpr const char* two_storeys = R"(
    clock.start = "10:00"
    furniture = { bed = { size = [1, 2], pose = "lie" }, stove.size = [1, 0.5] }
    rooms = { kitchen = { area = 20, furniture = ["stove"] }, parlour.area = 20, bedroom = { beds = true }, loft = {} }
    plans.house = { size = [10, 8], rooms = ["kitchen", "parlour"], upstairs = ["loft", "bedroom"], bed = "bed" }
    lanes.street.points = [[-30, 0], [30, 0]]
    places = { house = { position = [0, 4], plan = "house" }, corner.position = [-25, 0] }
    activities.sleep = { at = "home", furniture = "bed", lasts = "12h" }
    roles.local.activities = []
    people.sleeper = { home = "house", activities = "sleep" }
    people.companion.start = "corner"
    people.player.start = "corner"
)";

/// Each tenth of a second of the way from the street corner to the bedroom, as someone who lives there walks it.
std::vector<populace_point> way_to_bed() {
    Town town(two_storeys, {"people.sleeper.start=corner"});
    show_everyone(town);
    std::vector<populace_point> way;
    town.step_until([&] {
        way.push_back(town.position_of("sleeper"));
        return body_of(town, "sleeper").phase == POPULACE_ENTERING;
    });
    return way;
}

TEST(Pursuit, ACompanionFollowsThroughAHouseUpstairsAndOutAgain) {
    std::vector<populace_point> way = way_to_bed();
    ASSERT_GT(way.back().z, 2);
    Town town(two_storeys);
    require(populace_record_inputs(town.world(), true));
    Hero hero(town);
    town.order("companion", hero.as_aim_of(POPULACE_FOLLOW));
    hero.stand(20);
    for (int trip = 0; trip < 2; ++trip) {
        for (const populace_point point : way) {
            const populace_point before = town.position_of("companion");
            hero.step_to(point);
            const populace_point after = town.position_of("companion");
            ASSERT_LT(std::hypot(apart(before, after), after.z - before.z), 0.7);
            ASSERT_LT(gap(town, "companion"), 7);
        }
        hero.step_to(way.back());
        hero.stand(5);
        EXPECT_LT(gap(town, "companion"), 3);
        EXPECT_NEAR(town.position_of("companion").z, way.back().z, 0.6);
        std::ranges::reverse(way);
    }
    const auto again = replay_across_saves(from_text(two_storeys), tools::recorded_inputs(town), 0, {100});
    EXPECT_THAT(again->all(POPULACE_ORDER_ENDED), IsEmpty());
}

TEST(Pursuit, AFollowerLeavesTheLaneToGoRoundAHouse) {
    Town town(two_storeys);
    Hero hero(town, "radius=80 position=7,0 has_position=true");
    town.order("companion", hero.as_aim_of(POPULACE_FOLLOW));
    hero.stand(20);
    populace_point here{7, 0, 0};
    for (const auto& [x, y] : {std::pair{0.0F, 0.15F}, {-0.14F, 0.0F}, {0.0F, -0.05F}}) {
        for (int step = 0; step < 100; ++step) {
            here = {here.x + x, here.y + y, 0};
            hero.step_to(here);
            ASSERT_LT(gap(town, "companion"), 6) << here.x << "," << here.y;
        }
    }
}

TEST(Pursuit, AFollowerGoesThroughTheDoorsOfAreas) {
    Town town(R"(
        areas = { hall = {}, loft.z = 3 }
        doors.front = { to = "hall", position = [20, 0] }
        doors.stairs = { from = "hall", to = "loft", position = [26, 0], other_side = [30, 0] }
        places.street.position = [0, 0]
        activities.wait.lasts = "5h"
        roles.local = {}
        people = { companion.start = "street", player.start = "street" }
    )");
    Hero hero(town);
    town.order("companion", hero.as_aim_of(POPULACE_FOLLOW));
    hero.walk_to({36, 0, 3}, "loft");
    hero.stand(10);
    EXPECT_STREQ(body_of(town, "companion").area, "loft");
    EXPECT_LT(gap(town, "companion"), 3);
}

constexpr const char* open_field = R"(
    clock.start = "12:00"
    places = { post.position = [0, 0], mill.position = [60, 0] }
    activities.stand = { at = "post", lasts = "9h" }
    roles.local = {}
    people = { guard.start = "post", player.start = "post" }
)";

TEST(Pursuit, AChaserCutsOffAWalkerAndARunnerButGivesUpOnASprinter) {
    for (const auto& [speed, most] : {std::pair{1.4F, 7.0}, {2.5F, 12.0}, {7.0F, 0.0}}) {
        Town town(open_field);
        require(populace_record_inputs(town.world(), true));
        Hero hero(town, "radius=300 position=10,15 has_position=true");
        hero.stand(1);
        town.order("guard", hero.as_aim_of(POPULACE_CHASE));
        const double began = town.time();
        hero.walk_to({10 + (speed * 45), 15, 0}, nullptr, speed);
        hero.stand(5);
        ASSERT_THAT(town.all(POPULACE_ORDER_ENDED), SizeIs(1)) << speed;
        EXPECT_EQ(outcome_of_order(town), most > 0 ? POPULACE_DONE : POPULACE_FAILED);
        if (most > 0) {
            EXPECT_LT((town.all(POPULACE_ORDER_ENDED)[0].time - began) / town.environment().scale, most);
        }
        replay_across_saves(from_text(open_field), tools::recorded_inputs(town), 0, {30});
    }
}

TEST(Pursuit, AChaserWhoLosesSightSearchesThereAndGivesUp) {
    Town town(open_field, {"solids.barn={ bounds = [20, 5, 40, 25], height = 5 }"});
    Hero hero(town, "radius=300 position=18,3 has_position=true");
    town.order("guard", hero.as_aim_of(POPULACE_CHASE));
    hero.stand(1);
    town.script("0 report_poses person=player position=42,200");
    ASSERT_TRUE(town.step_until([&] { return apart(town.position_of("guard"), {18, 3, 0}) < 3; }, 15));
    hero.stand(4);
    EXPECT_THAT(town.all(POPULACE_ORDER_ENDED), IsEmpty());
    hero.stand(12);
    EXPECT_EQ(outcome_of_order(town), POPULACE_FAILED);
}

TEST(Pursuit, AnEscortWaitsForWhoeverFallsBehind) {
    Town town(open_field);
    Hero hero(town);
    populace_order_def escort = hero.as_aim_of(POPULACE_ESCORT);
    escort.place = town.holder("mill").place;
    town.order("guard", escort);
    hero.stand(40);
    EXPECT_NEAR(gap(town, "guard"), 9, 2);
    EXPECT_THAT(town.all(POPULACE_ORDER_ARRIVED), IsEmpty());
    hero.walk_to({57, 0, 0}, nullptr, 1.2F);
    hero.stand(8);
    EXPECT_THAT(town.all(POPULACE_ORDER_ARRIVED), SizeIs(1));
    EXPECT_TRUE(town.is_at("guard", "mill"));
}

TEST(Pursuit, SomeoneToldToFleeKeepsTheirDistance) {
    Town town(open_field);
    Hero hero(town, "radius=200 position=-5,0 has_position=true");
    populace_order_def flight = hero.as_aim_of(POPULACE_FLEE);
    flight.distance = 15;
    town.order("guard", flight);
    hero.stand(10);
    double nearest = 100;
    hero.walk_to({50, 0, 0}, nullptr, 1.4F, [&] { nearest = std::min(nearest, gap(town, "guard")); });
    EXPECT_GT(nearest, 11);
}

TEST(Pursuit, AnOrderFollowsAPointThatTheGameMoves) {
    Town town(open_field);
    town.observe({}, 200);
    town.script("0 give_order kind=follow person=guard position=0,20 has_position=true");
    town.step(15);
    EXPECT_LT(apart(town.position_of("guard"), {0, 20, 0}), 2.5);
    require(populace_aim_order(town.world(), {1}, {20, 20, 0}, nullptr));
    town.step(15);
    EXPECT_LT(apart(town.position_of("guard"), {20, 20, 0}), 2.5);
}

constexpr const char* scare = R"(
    stimuli.threat.range = 15
    activities.loaf = { at = "spot", lasts = "5h" }
    activities.flee = { reacts = { to = "threat" }, priority = 1, stages = [
        { go = "away", distance = 15, pace = 2 }, { do = "cower", lasts = "1h" }] }
    roles.local = {}
    people.victim.start = "spot"
)";

TEST(Pursuit, NobodyFleesPastTheThreat) {
    Town town(std::string(scare) + R"(
        lanes.street.points = [[0, -30], [0, 0], [0, 6], [0, 30]]
        lanes.alley.points = [[0, 0], [10, 0], [10, -30]]
        lanes.back_street.points = [[0, 6], [30, 6], [30, -10]]
        places.spot.position = [10, 0]
    )");
    show_everyone(town);
    town.script("2 raise_stimulus kind=threat position=4,0");
    double nearest = 100;
    town.sample(1, town.time() + (5 * minute), [&] {
        nearest = std::min(nearest, apart(town.position_of("victim"), {4, 0, 0}));
    });
    EXPECT_GT(nearest, 5);
    EXPECT_LT(town.position_of("victim").y, -8);
}

TEST(Pursuit, ACrowdFleesARoomByItsDoorAndNotAllAtOnce) {
    Town town(std::string(scare) + R"(
        areas.inn = {}
        doors.front = { to = "inn", position = [0, 0] }
        places.spot = { area = "inn", bounds = [1, -3, 6, 3] }
    )",
              {"people.victim.count=8"});
    show_everyone(town);
    town.step(2);
    town.script("0 raise_stimulus kind=threat position=9,0 area=inn");
    std::set<std::size_t> runners;
    for (int tick = 0; tick < 200; ++tick) {
        town.step(0.1);
        runners.insert(static_cast<std::size_t>(std::ranges::count_if(
            town.bodies(), [](const populace_body& body) { return apart(body.velocity, {}) > 0.1; })));
        if (tick == 15) {
            EXPECT_GE(runners.size(), 4U);
        }
    }
    for (const populace_body& body : town.bodies()) {
        EXPECT_STREQ(body.area, "outdoors");
    }
}

} // namespace
} // namespace populace::testing

#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "indoors/judge.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using tools::require;

/// The walk to the inn is 105 m, which takes as many seconds of play.
constexpr const char* street = R"(
    areas.inn = {}
    doors.front = { to = "inn", position = [100, 0] }
    activities.drink = { at = "bar", lasts = "2h", holds = "mug" }
    places.bar = { area = "inn", position = [105, 0], slots = [{ offset = [0, 0], facing = 90 }] }
    roles.any.speed = 1
    people.ann = {}
)";

class Street : public ::testing::Test {
protected:
    /// The game walks Ann, who is in sight at the start.
    void take_over(float radius) {
        require(populace_set_owned(town.world(), POPULACE_OWNS_MOVEMENT));
        town.observe({0, 0, 0}, radius);
        town.step(1);
    }

    Town town{street};
};

TEST(Observers, LendBodiesToExactlyThoseNear) {
    tools::Setup setup{tools::built_in_world("city"), {"bodies.most=9999", "bodies.margin=0", "bodies.linger=0s"}};
    setup.people = 3000;
    Town town(setup);
    town.run_to(at(7.5));
    std::size_t walkers = 0;
    for (int turn = 0; turn < 25; ++turn) {
        const populace_point eye{static_cast<float>(turn * 13), static_cast<float>(turn * 11), 0};
        town.observe(eye, 40);
        town.step(20);
        std::set<std::uint64_t> has_a_ward;
        for (const populace_person id : town.people()) {
            auto household = POPULACE_INIT(populace_household);
            require(populace_get_household(town.world(), id, &household));
            has_a_ward.insert(household.minder.value);
        }
        for (const populace_person id : town.people()) {
            // A body is drawn a step behind.
            const populace_person_info info = town.person(id);
            const double away = apart(town.position(id), eye);
            // Buildings come into sight whole, and a small child and their minder do so together.
            const bool may_be_escorted = away > 40 && away < 55 && (info.age < 8 || has_a_ward.contains(id.value));
            if (std::abs(away - 40) > 0.3 && (info.walking || !info.sheltered) && is_outdoors(town, id) &&
                !may_be_escorted) {
                ASSERT_EQ(info.has_body, away < 40) << info.key;
                walkers += info.walking && info.has_body ? 1 : 0;
            }
        }
    }
    EXPECT_GT(walkers, 200U);
}

TEST(Observers, GiveTheNearestTheirBodiesFirstAndNoMoreThanTheMost) {
    Town town(R"(
        bodies.most = 2
        activities.stand.lasts = "9h"
        places = { a.position = [30, 0], b.position = [10, 0], c.position = [20, 0] }
        roles.any = {}
        people = { ann.start = "a", bob.start = "b", cy.start = "c" }
    )");
    town.observe({0, 0, 0}, 50);
    town.step(5);
    EXPECT_FALSE(town.has_body("ann"));
    EXPECT_EQ(town.bodies().size(), 2U);
    require(populace_set_observer(town.world(), 0, nullptr));
    EXPECT_TRUE(town.bodies().empty());
}

TEST_F(Street, SomeoneWhoGainsABodyLateIsInPlaceWithTheStagesProgress) {
    town.run_to(at(6) + 1050 + hour);
    town.observe({0, 0, 0}, 50);
    town.step(1);
    EXPECT_FALSE(town.has_body("ann"));
    town.observe({100, 0, 0}, 20, "inn", 1);
    town.step(1);
    const populace_body body = town.bodies().at(0);
    EXPECT_NEAR(body.position.x, 105, 0.02);
    EXPECT_NEAR(body.facing, 90, 0.01);
    EXPECT_STREQ(body.animation, "drink");
    EXPECT_STREQ(body.held, "mug");
    EXPECT_NEAR(body.progress, 0.5, 0.01);

    populace_array records{};
    const std::array<populace_person, 2> people{{{1}, {77}}};
    require(populace_get_records(town.world(), people.data(), people.size(), &records));
    const populace_record record = POPULACE_AT(populace_record, records, 0);
    EXPECT_STREQ(town.name(POPULACE_AREAS, record.area), "inn");
    EXPECT_STREQ(town.name(POPULACE_LOOKS, record.held), "mug");
    EXPECT_EQ(std::tuple(record.facing, record.progress, record.flags),
              std::tuple(64, 128, POPULACE_IS_SHELTERED | POPULACE_HAS_BODY));
    EXPECT_EQ(POPULACE_AT(populace_record, records, 1).person.value, 0U);
}

TEST_F(Street, AnAreaThatIsNotStreamedInHasNoBodiesButLifeGoesOn) {
    town.observe({100, 0, 0}, 20, "inn");
    town.step(110);
    EXPECT_TRUE(town.has_body("ann"));
    require(populace_set_streamed(town.world(), "inn", false));
    EXPECT_FALSE(town.has_body("ann"));
    town.run_for(3 * hour);
    EXPECT_FALSE(town.has_body("ann"));
    EXPECT_EQ(town.tally("drink").done, 1U);
    require(populace_set_streamed(town.world(), "inn", true));
    town.step(1);
    EXPECT_TRUE(town.has_body("ann"));
    EXPECT_EQ(populace_set_streamed(town.world(), "attic", true), POPULACE_NOT_FOUND);
}

TEST_F(Street, ABodyThatIsRefusedOrGivenBackIsOfferedAgainLater) {
    require(populace_set_owned(town.world(), POPULACE_OWNS_BODIES));
    town.observe({0, 0, 0}, 50);
    town.step(1);
    EXPECT_EQ(town.request().kind, POPULACE_ASK_BODY);
    town.answer(POPULACE_FAILED);
    town.step(4);
    EXPECT_TRUE(requests_of(town).empty());
    town.step(2);
    town.answer(POPULACE_DONE);
    EXPECT_NEAR(town.bodies().at(0).position.x, 7, 0.02);
    require(populace_release_body(town.world(), {1}));
    EXPECT_EQ(populace_release_body(town.world(), {1}), POPULACE_NOT_FOUND);
    town.step(200);
    EXPECT_EQ(town.all(POPULACE_APPEARED).size(), 1U);
    EXPECT_NEAR(town.all(POPULACE_TRIP_ENDED).at(0).time, at(6) + 1050, 2);
}

TEST_F(Street, APerformanceIsTheGamesOnlyWhileItIsWatched) {
    town.reload(from_text(street, {"activities.drink.host=seen"}));
    town.run_to(at(7));
    EXPECT_TRUE(requests_of(town).empty());
    town.observe({100, 0, 0}, 20, "inn");
    town.step(1);
    EXPECT_EQ(town.bodies().at(0).request.value, town.request().request.value);
    town.observe({0, 0, 0}, 20);
    town.step(3);
    EXPECT_EQ(town.all(POPULACE_REQUEST_CANCELLED).size(), 1U);
    town.run_to(at(8.5));
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED).at(0).time, at(8) + 1050);
}

TEST_F(Street, TheGameWalksThemAndTheyArriveWhenItSays) {
    take_over(500);
    const populace_request_info walk = town.request();
    EXPECT_EQ(std::tuple(walk.kind, walk.position.x), std::tuple(POPULACE_ASK_WALK, 105));
    EXPECT_STREQ(walk.area, "inn");
    town.report("ann", {40, 9, 0});
    town.step(10);
    EXPECT_EQ(town.position_of("ann").y, 9);
    town.answer(POPULACE_DONE);
    EXPECT_TRUE(town.is_at("ann", "bar"));
    EXPECT_EQ(town.position_of("ann").x, 105);
    EXPECT_EQ(town.all(POPULACE_STAGE_STARTED).at(0).time, at(6) + 110);
    EXPECT_EQ(populace_answer(town.world(), walk.request, POPULACE_DONE), POPULACE_NOT_FOUND);
}

TEST_F(Street, AWalkThatFailsLeavesThemWhereTheyWereReportedAndFreesTheSlot) {
    take_over(500);
    town.report("ann", {40, 9, 0});
    town.answer(POPULACE_FAILED);
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED).at(0).outcome, POPULACE_FAILED);
    EXPECT_EQ(town.taken("bar"), 0U);
    require(populace_set_observer(town.world(), 0, nullptr));
    EXPECT_EQ(town.position_of("ann").y, 9);
}

TEST_F(Street, AWalkerWhoLeavesSightOrIsTeleportedGoesOnFromThere) {
    take_over(20);
    require(populace_teleport(town.world(), {1}, {10, 0, 0}, nullptr));
    EXPECT_EQ(town.request().kind, POPULACE_ASK_WALK);
    EXPECT_EQ(town.position_of("ann").x, 10);
    town.report("ann", {50, 0, 0});
    town.step(5);
    EXPECT_FALSE(town.has_body("ann"));
    town.report("ann", {0, 0, 0});
    EXPECT_NEAR(town.position_of("ann").x, 53, 0.6);
    town.step(60);
    EXPECT_NEAR(town.all(POPULACE_TRIP_ENDED).at(0).time, at(6) + 580, 6);
}

TEST_F(Street, AWalkerLeftWhereNoLaneLeadsGoesOnAlongTheirOwnRoute) {
    town.reload(from_text(street, {"lanes={ a.points = [[0, 0], [100, 0]], b.points = [[0, 20], [100, 20]] }"}));
    take_over(500);
    town.report("ann", {52.5, 19, 0});
    EXPECT_NEAR(town.bodies().at(0).progress, 0.47, 0.01);
    require(populace_set_observer(town.world(), 0, nullptr));
    town.step(9);
    EXPECT_NEAR(town.position_of("ann").x, 10, 0.1);
}

TEST_F(Street, ALateWalkerInSightGetsBoundedTimeAndIsThenPutAtTheGoal) {
    take_over(20);
    EXPECT_NEAR(town.request().expires, at(6) + 2400, 1);
    town.step(200);
    require(populace_extend(town.world(), town.request().request, 1000));
    town.step(99);
    EXPECT_TRUE(town.person({1}).walking);
    town.step(2);
    EXPECT_TRUE(town.is_at("ann", "bar"));
    EXPECT_EQ(town.all(POPULACE_REQUEST_EXPIRED).at(0).name, "walk");
}

TEST_F(Street, ALateWalkerComesInAtTheEdgeOfSightIfOnlyTheGoalIsInIt) {
    take_over(20);
    town.step(150);
    town.observe({105, 0, 0}, 20, "inn");
    town.step(1.5);
    EXPECT_NEAR(town.position_of("ann").x, 85, 1);
    EXPECT_STREQ(town.bodies().at(0).area, "outdoors");
    EXPECT_EQ(town.request().kind, POPULACE_ASK_WALK);
}

TEST_F(Street, ALateWalkerComesInFromTheEdgeOfSightInTheOpen) {
    town.reload(from_text(street, {"places.bar.area=outdoors"}));
    take_over(20);
    town.step(150);
    town.observe({105, 0, 0}, 20);
    town.step(2);
    EXPECT_NEAR(town.bodies().at(0).position.x, 85, 0.6);
}

TEST_F(Street, ALateWalkerIsAtTheGoalIfNobodySeesEither) {
    take_over(20);
    town.step(150);
    town.observe({0, 500, 0}, 20);
    town.step(1.5);
    EXPECT_TRUE(town.is_at("ann", "bar"));
    EXPECT_TRUE(requests_of(town).empty());
}

TEST_F(Street, SomeoneHeldForCombatGoesBackToTheirLifeFromWhereTheGameLeftThem) {
    take_over(500);
    town.observe({100, 0, 0}, 20, "inn", 1);
    town.answer(POPULACE_DONE);
    const populace_order hold = town.order("ann", POPULACE_INIT(populace_order_def));
    town.step(1);
    town.report("ann", {60, 0, 0}, "outdoors");
    town.step(60);
    EXPECT_TRUE(requests_of(town).empty());
    EXPECT_FALSE(town.person({1}).sheltered);
    require(populace_release_order(town.world(), hold));
    town.step(1);
    EXPECT_EQ(town.all(POPULACE_TRIP_STARTED).back().length, 45);
    EXPECT_EQ(town.request().kind, POPULACE_ASK_WALK);
}

TEST_F(Street, BadObserversAndPosesChangeNothing) {
    take_over(20);
    const std::uint64_t before = town.hash();
    const populace_observer_def blind = observer_at({}, NAN);
    EXPECT_EQ(populace_set_observer(town.world(), 0, &blind), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_set_observer(town.world(), POPULACE_MAX_OBSERVERS, nullptr), POPULACE_BAD_ARGUMENT);
    const std::array poses{pose_at({1}, {1, 1, 0}), pose_at({1}, {NAN, 0, 0})};
    EXPECT_EQ(populace_report_poses(town.world(), poses.data(), 2), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_report_poses(town.world(), nullptr, 1), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(town.hash(), before);
}

TEST(Orders, OfFiveSentToTheInnTheUnseenAreOnTimeAndTheWatchedOneWalks) {
    Town town(R"(
        activities.stay = { at = "home", lasts = "1d" }
        areas.island = {}
        roles.any.speed = 1
        people = { ann.home = "a", bob.home = "b", cy.home = "c", di.home = "d", ed.home = "e" }
        [places]
        inn.position = [0, 0]
        a.position = [100, 0]
        b.position = [0, 300]
        c.position = [-200, 0]
        d.position = [0, -6000]
        e = { area = "island", position = [0, 0] }
    )");
    require(populace_set_owned(town.world(), POPULACE_OWNS_MOVEMENT));
    town.observe({60, 0, 0}, 59);
    for (const char* who : {"ann", "bob", "cy", "di", "ed"}) {
        auto def = POPULACE_INIT(populace_order_def);
        def.kind = POPULACE_GO;
        def.place = town.holder("inn").place;
        def.by = at(20);
        town.order(who, def);
    }
    town.run_to(at(19.5));
    // The game's Ann dawdles at half her speed.
    while (town.time() < at(23)) {
        town.step(1);
        for (const populace_request_info& walk : requests_of(town)) {
            const float x = town.position(walk.person).x;
            if (walk.person.value == 1 && x > 0) {
                town.report("ann", {x - 0.5F, 0, 0});
            } else {
                require(populace_answer(town.world(), walk.request, POPULACE_DONE));
            }
        }
    }
    std::map<std::uint64_t, double> late;
    for (const Happening& arrival : town.all(POPULACE_ORDER_ARRIVED)) {
        late[arrival.person] = arrival.amount;
    }
    using ::testing::DoubleNear;
    using ::testing::Pair;
    EXPECT_THAT(late, ::testing::ElementsAre(Pair(1, DoubleNear(880, 20)), Pair(2, 0), Pair(3, 0),
                                             Pair(4, DoubleNear(9600, 20))));
    EXPECT_EQ(town.all(POPULACE_ORDER_ENDED).at(0).person, 5U);
}

} // namespace
} // namespace populace::testing

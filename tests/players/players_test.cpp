// Making players, their buttons, offers to them, and conversations.
#include "common/failure.hpp"
#include "common/script.hpp"
#include "playing.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using tools::require;

TEST(Players, TheManualsTheftHasAWitnessAndAReply) {
    const auto town = replay_across_saves(
        manual_example("players", 0), "0 add_player radius=60\n1 perform_with person=player activity=steal", 5, {20});
    EXPECT_THAT(said_in(*town), ElementsAre("Your purse! Robin has it!", "Give that back, Robin!"));
    EXPECT_EQ(town->has("player", "coin"), 5);
    EXPECT_TRUE(town->person(town->find_person("player")).player);
    EXPECT_EQ(body_of(*town, "player").mover, POPULACE_GAME_MOVES);
}

TEST(Players, AButtonWorksInTheFrameInWhichThePlayerIsMade) {
    Town town(manual_example("players", 0));
    auto def = POPULACE_INIT(populace_player_def);
    def.radius = 60;
    populace_person me{};
    require(populace_add_player(town.world(), &def, &me));
    EXPECT_EQ(populace_perform_with(town.world(), me, "steal", {}), POPULACE_OK);
    town.step(5);
    EXPECT_THAT(said_in(town), SizeIs(2));
}

TEST(Players, AButtonThatReachesNobodySaysWhy) {
    Town town(manual_example("players", 0));
    Hero hero(town);
    hero.walk_to({30, 0, 0});
    EXPECT_EQ(hero.press("steal"), POPULACE_REFUSED);
    EXPECT_STRNE(populace_get_problem(town.world()), "");
    EXPECT_EQ(hero.press("steal", "locals#1"), POPULACE_REFUSED);
    EXPECT_EQ(town.has("player", "coin"), 0);
}

TEST(Players, AButtonReachesAStallThatHasASeat) {
    Town town(R"(
        items.lamp = {}
        places.stall = { position = [0, 0], items.lamp = 5, slots = [{ offset = [0, -1] }] }
        activities = { pilfer = { for_players = true, takes.lamp = 1 }, idle = {} }
        roles.anyone = {}
        people.player.count = 0
    )");
    Hero hero(town, "radius=30 position=1,1 has_position=true");
    EXPECT_EQ(hero.press("pilfer"), POPULACE_OK);
    hero.walk_to({4, 1, 0});
    EXPECT_EQ(hero.press("pilfer"), POPULACE_REFUSED);
}

TEST(Players, WhoAreLetGoWalkOffWithoutTheGame) {
    Town town(manual_example("players", 0));
    Hero hero(town);
    hero.walk_to({20, 0, 0});
    require(populace_release_player(town.world(), hero.id()));
    hero.stand(25);
    EXPECT_TRUE(town.is_at("player", "square"));
    EXPECT_THAT(town.all(POPULACE_REQUESTED), IsEmpty());
}

TEST(Players, SeveralHaveObserversOfTheirOwnAndGetTheirLivesBack) {
    Town town(manual_example("players", 0));
    const Hero first(town, "radius=10 position=200,0 has_position=true");
    const Hero second(town, "radius=10 name=Marian position=400,0 has_position=true");
    town.step(2);
    EXPECT_NE(first.id().value, second.id().value);
    EXPECT_STREQ(town.person(second.id()).name, "Marian");
    EXPECT_THAT(town.bodies(), SizeIs(2));

    require(populace_release_player(town.world(), first.id()));
    EXPECT_EQ(populace_release_player(town.world(), first.id()), POPULACE_NOT_FOUND);
    town.run_for(hour);
    EXPECT_TRUE(town.is_at("player", "square"));
    EXPECT_NEAR(town.position(second.id()).x, 400, 0.1);
}

TEST(Players, AreGreetedOnceAsTheyComeNearAndThankedOnlyByWhoGotTheGift) {
    Town town(
        manual_example("players", 1, {"activities.ask_the_way.hours=03:00-04:00", "people.bob={ start = 'square' }"}));
    Hero hero(town, "radius=60 position=20,0 has_position=true");
    hero.stand(3);
    EXPECT_THAT(said_in(town), IsEmpty());
    hero.walk_to({0.5F, 0.5F, 0});
    hero.stand(30);
    EXPECT_THAT(said_in(town), ElementsAre("Good day.", "Good day."));

    town.log.clear();
    EXPECT_EQ(hero.press("give", "ann"), POPULACE_OK);
    hero.stand(3);
    ASSERT_THAT(said_in(town), ElementsAre("For me?"));
    EXPECT_EQ(town.all(POPULACE_SAID)[0].person, town.find_person("ann").value);
    EXPECT_EQ(town.has("ann", "bread"), 1);
}

tools::Setup someone_has_a_question() { return manual_example("players", 1, {"clock.start=10:00"}); }

TEST(Offers, SomeoneWalksUpToAPlayerWhoIsWalkingAndStartsATalk) {
    Town town(someone_has_a_question());
    require(populace_record_inputs(town.world(), true));
    Hero hero(town, "radius=60 position=20,0 has_position=true");
    hero.walk_to({20, 8, 0}, nullptr, 0.7F);
    ASSERT_TRUE(town.step_until([&] { return !requests_of(town).empty(); }));
    EXPECT_EQ(town.request().kind, POPULACE_ASK_OFFER);
    EXPECT_EQ(town.request().partner.value, hero.id().value);
    EXPECT_EQ(town.all(POPULACE_REQUESTED).at(0).partner, hero.id().value);
    EXPECT_LT(apart(town.position_of("ann"), town.position(hero.id())), 3);
    town.answer(POPULACE_DONE);
    hero.stand(2);
    EXPECT_EQ(body_of(town, "ann").toward.value, hero.id().value);
    hero.stand(10);

    const auto again = replay_across_saves(someone_has_a_question(), tools::recorded_inputs(town), 0, {60});
    EXPECT_THAT(said_in(*again), Contains("Is this the square?"));
    EXPECT_EQ(again->tally("ask_the_way").done, 1U);
}

TEST(Offers, ThatAreRefusedOrIgnoredEndTheVisit) {
    for (const bool is_answered : {true, false}) {
        Town town(someone_has_a_question());
        Hero hero(town, "radius=60 position=20,0 has_position=true");
        ASSERT_TRUE(town.step_until([&] { return !requests_of(town).empty(); }));
        if (is_answered) {
            town.answer(POPULACE_FAILED);
        }
        hero.stand(is_answered ? 1 : 12);
        EXPECT_THAT(requests_of(town), IsEmpty());
        EXPECT_NE(town.doing("ann"), "ask_the_way");
        hero.stand(60);
        EXPECT_THAT(said_in(town), ::testing::Not(Contains("Is this the square?")));
        EXPECT_THAT(town.all(POPULACE_REQUESTED), SizeIs(1));
    }
}

constexpr const char* corner_shop = R"(
    clock.start = "17:45"
    places.shop = { position = [0, 0], slots = { any = 4, counter = { offset = [0, 2], facing = 270, anchor = "stool" } } }
    places.flat.position = [-10, 0]
    posts.counter = { at = "shop", do = "serve", hours = "08:00-18:00", staff = "sam", opens = true }
    activities.serve = { animation = "sit", exit = "stand_up", holds = "ledger" }
    activities.rest = { at = "home", lasts = "5min", holds = "book" }
    roles.local = {}
    people.sam = { home = "flat", work = "shop" }
    people.player.start = "shop"
)";

TEST(Conversations, AShopkeeperTalksWithoutShuttingShopOrLeavingHisStool) {
    Town town(corner_shop);
    require(populace_record_inputs(town.world(), true));
    Hero hero(town);
    hero.walk_to({2, 2, 0});
    ASSERT_TRUE(town.step_until([&] { return town.is_open("shop"); }));
    hero.stand(5);
    const populace_point stool = town.position_of("sam");
    const populace_order talk = town.order("sam", hero.as_aim_of(POPULACE_TALK));
    for (int second = 0; second < 30; ++second) {
        hero.stand(1);
        const populace_body sam = body_of(town, "sam");
        ASSERT_TRUE(town.is_open("shop"));
        ASSERT_STREQ(sam.animation, "sit");
        ASSERT_STREQ(sam.held, "ledger");
        ASSERT_STREQ(sam.anchor, "stool");
        ASSERT_EQ(sam.toward.value, hero.id().value);
        ASSERT_LT(apart(sam.position, stool), 0.01);
    }
    require(populace_release_order(town.world(), talk));
    hero.stand(2);
    EXPECT_TRUE(town.is_open("shop"));
    EXPECT_EQ(body_of(town, "sam").toward.value, 0U);
    EXPECT_THAT(replay_across_saves(from_text(corner_shop), tools::recorded_inputs(town), 0, {60})
                    ->all(POPULACE_ACTIVITY_ENDED, "serve"),
                IsEmpty());
}

TEST(Conversations, KeepSomeonePastTheEndOfTheirStayAndStopAWalker) {
    Town town(corner_shop);
    Hero hero(town);
    ASSERT_TRUE(town.step_until([&] { return town.is_open("shop"); }));
    populace_order talk = town.order("sam", hero.as_aim_of(POPULACE_TALK));
    town.run_to(at(18.2));
    EXPECT_LT(apart(town.position_of("sam"), {0, 2, 0}), 0.3);
    require(populace_release_order(town.world(), talk));
    ASSERT_TRUE(town.step_until([&] { return town.position_of("sam").x < -3; }));

    talk = town.order("sam", hero.as_aim_of(POPULACE_TALK));
    hero.stand(10);
    const populace_body sam = body_of(town, "sam");
    const populace_point speaker = town.position(hero.id());
    EXPECT_GT(sam.position.x, -4.5);
    EXPECT_NEAR(sam.facing, std::atan2(speaker.y - sam.position.y, speaker.x - sam.position.x) * 57.3, 5);
    require(populace_release_order(town.world(), talk));
    hero.stand(15);
    EXPECT_TRUE(town.is_at("sam", "flat"));
}

TEST(Players, ButtonsThatCannotWorkAreErrors) {
    const std::string world = "places.a.position = [0, 0]\nroles.r = {}\npeople.player = {}\n";
    EXPECT_THAT(complaints(world + "activities.ask = { among = 'plyers' }"), HasSubstr("plyers"));
    EXPECT_THAT(complaints(world + "activities.ask = { when = 'standing.twon > 0' }"), HasSubstr("twon"));
}

} // namespace
} // namespace populace::testing

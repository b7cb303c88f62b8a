// Witnesses, penalties, ownership and reputation.
#include "common/failure.hpp"
#include "common/script.hpp"
#include "playing.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using tools::require;

tools::Setup market(std::vector<std::string> settings = {}) { return manual_example("crime", 0, std::move(settings)); }

constexpr const char* pilfering = "0 add_player radius=60\n2 perform_with person=player activity=pilfer\n";

TEST(Crime, ASeenTheftLeadsToACryAChaseAFineAndPricesThatFade) {
    const auto town = replay_across_saves(market(), pilfering, 30, {100});
    EXPECT_THAT(said_in(*town), ElementsAre("Thief!", "That will cost you."));
    ASSERT_THAT(town->all(POPULACE_FINED), SizeIs(1));
    EXPECT_EQ(town->has("player", "coin"), 25);
    EXPECT_EQ(town->has("player", "bread"), 0);
    EXPECT_EQ(town->has("stall", "bread"), 50);
    EXPECT_FALSE(town->person(town->find_person("player")).wanted);
    EXPECT_THAT(town->all(POPULACE_JAILED), IsEmpty());

    town->run_for(day);
    EXPECT_NEAR(standing_of(*town, "player", "town"), -35, 4.1);
    EXPECT_EQ(price_for(*town, "player", "stall", "bread").to_buy, 14);
    EXPECT_EQ(price_for(*town, "guard", "stall", "bread").to_buy, 10);
    town->run_for(9 * day);
    EXPECT_EQ(price_for(*town, "player", "stall", "bread").to_buy, 10);
}

TEST(Crime, APlayerWhoIsCaughtIsHeldUntilTheFineIsPaid) {
    Town town(market());
    Hero hero(town);
    hero.stand(1);
    ASSERT_EQ(hero.press("pilfer"), POPULACE_OK);
    ASSERT_TRUE(town.step_until([&] { return said_in(town).size() == 2; }));
    hero.stand(0.2);
    for (int step = 1; step < 25; ++step) {
        hero.step_to({0, static_cast<float>(step) * 0.7F, 0});
    }
    EXPECT_NE(body_of(town, "player").mover, POPULACE_GAME_MOVES);
    EXPECT_LT(apart(town.position_of("player"), town.position_of("guard")), 3);
    hero.stand(1);
    EXPECT_THAT(town.all(POPULACE_FINED), SizeIs(1));
    EXPECT_EQ(body_of(town, "player").mover, POPULACE_GAME_MOVES);
}

TEST(Crime, AnUnseenTheftLeadsToNothing) {
    const auto town =
        replay_across_saves(market({"people.baker.activities=['keep_the_gate', 'cry_out']", "people.baker.start=gate"}),
                            pilfering, 30, {10});
    EXPECT_EQ(town->has("player", "bread"), 2);
    EXPECT_THAT(said_in(*town), IsEmpty());
    EXPECT_FALSE(town->person(town->find_person("player")).wanted);
    EXPECT_EQ(standing_of(*town, "player", "town"), 0);
}

TEST(Crime, WhoeverCannotPayWalksToJailAndIsLetOut) {
    const auto town = replay_across_saves(market({"people.player.items.coin=3"}), pilfering, 60, {60});
    EXPECT_TRUE(town->person(town->find_person("player")).jailed);
    EXPECT_TRUE(town->is_at("player", "gate"));
    EXPECT_NE(body_of(*town, "player").mover, POPULACE_GAME_MOVES);
    town->run_for(2 * hour);
    EXPECT_FALSE(town->person(town->find_person("player")).jailed);
    EXPECT_EQ(body_of(*town, "player").mover, POPULACE_GAME_MOVES);
}

TEST(Crime, AmongThePeopleCostsTheSameSeenOrNot) {
    for (const bool is_seen : {true, false}) {
        Town town(market({"activities.snatch={ at = 'stall', lasts = '1min', takes.bread = 2, emits = 'theft', "
                          "per_day = [0, 1] }",
                          "activities.lounge={ at = 'stall', lasts = '8h', vote = -1 }",
                          "people.rogue={ start = 'stall', items.coin = 40, activities = ['snatch', 'lounge'] }"}));
        if (is_seen) {
            show_everyone(town);
        }
        town.run_for(3 * hour);
        EXPECT_THAT(town.all(POPULACE_FINED), SizeIs(1)) << is_seen;
        EXPECT_EQ(town.has("rogue", "coin"), 25);
        EXPECT_EQ(town.has("stall", "bread"), 50);
        EXPECT_NEAR(standing_of(town, "rogue", "town"), -40, 1);
        EXPECT_EQ(town.leaks(), "");
    }
}

TEST(Crime, AFactionRefusesToTradeWithWhomItHates) {
    Town town(market({"activities.buy={ for_players = true, buys.bread = 1 }"}));
    Hero hero(town);
    require(populace_change_standing(town.world(), hero.id(), "town", -50));
    EXPECT_EQ(hero.press("buy"), POPULACE_OK);
    EXPECT_EQ(town.has("player", "coin"), 25);
    require(populace_change_standing(town.world(), hero.id(), "town", -40));
    EXPECT_TRUE(price_for(town, "player", "stall", "bread").refused);
    EXPECT_EQ(hero.press("buy"), POPULACE_REFUSED);
    EXPECT_EQ(town.has("player", "bread"), 1);
}

TEST(Crime, StandingInSomeoneElsesGardenIsTrespass) {
    Town town(R"(
        clock.start = "10:00"
        places = { garden = { bounds = [10, -5, 20, 5], owner = "ann" }, road.position = [0, 0] }
        stimuli.intruder = { trespass = true, range = 20 }
        activities.weed = { at = "garden", lasts = "8h" }
        activities.shoo = { reacts = { to = "intruder" }, stages = [
            { go = "source" }, { do = "scold", lasts = "2s play", say = "Out of {place}!" }] }
        roles.local.senses.angle = 360
        people = { ann.start = "garden", player.start = "road" }
    )");
    Hero hero(town);
    hero.walk_to({8, 0, 0});
    EXPECT_THAT(said_in(town), IsEmpty());
    hero.walk_to({15, 0, 0});
    hero.stand(20);
    EXPECT_THAT(said_in(town), ElementsAre("Out of the garden!"));
    hero.walk_to({-15, 0, 0});
    hero.walk_to({15, 0, 0});
    hero.stand(10);
    EXPECT_THAT(said_in(town), SizeIs(2));
}

constexpr const char* affair = R"(
    places = { jetty.position = [0, 0], well.position = [200, 0] }
    stimuli.kiss = { range = 20, remembered = "28d", opinion = -25 }
    activities.potter.at = "well"
    activities.tryst.stages = [{ go = "jetty" }, { pick = "partner" }, { do = "kiss", lasts = "40min", emits = "kiss" }]
    activities.gossip.stages = [{ go = "well" }, { pick = "partner" }, { do = "talk", lasts = "30min", tells.news = 2 }]
    activities.fish = { at = "jetty", lasts = "4h" }
    roles.anyone.activities = ["potter", "gossip"]
    people.lena = { start = "jetty", schedule."08:00" = "tryst" }
    people.lewis = { start = "jetty", schedule."08:00" = "tryst" }
    people.wife.start = "well"
)";

std::size_t times_learned(const Town& town, const std::string& who) {
    return static_cast<std::size_t>(
        std::ranges::count(town.all(POPULACE_LEARNED), town.find_person(who).value, &Happening::person));
}

TEST(Crime, ThoseWhoTakePartAreNotWitnessesAndASecretIsKeptFromStrangers) {
    const std::string angler = "people.angler = { start = 'jetty', schedule.'06:00' = 'fish' }";
    Town alone(affair);
    Town seen(affair + angler);
    Town secret(affair + angler, {"stimuli.kiss.secret=100"});
    for (Town* town : {&alone, &seen, &secret}) {
        town->run_for(3 * day);
        ASSERT_GT(town->tally("tryst").done, 0U);
    }
    EXPECT_THAT(alone.all(POPULACE_LEARNED), IsEmpty());
    EXPECT_GT(times_learned(seen, "wife"), 0U);
    EXPECT_GT(times_learned(secret, "angler"), 0U);
    EXPECT_EQ(times_learned(secret, "wife"), 0U);
}

TEST(Crime, MistakesInFactionsAreNamed) {
    const std::string world = "places.a.position = [0, 0]\nroles.r = {}\npeople.ann = {}\n";
    EXPECT_THAT(complaints(world + "factions.a.members = 'an'"), HasSubstr(R"(did you mean "ann")"));
    EXPECT_THAT(complaints(world + "factions = { a.members = 'ann', b.members = 'ann' }"), HasSubstr("ann"));
    EXPECT_THAT(complaints(world + "activities.seize = { with = true, restores = true }"), HasSubstr("ever wanted"));
    EXPECT_THAT(complaints(world + "factions.a.toward.b = 5"), HasSubstr(R"("b")"));
}

} // namespace
} // namespace populace::testing

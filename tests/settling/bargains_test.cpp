// Bargains between people, the game's own offers, and what a planner makes of another's good.
#include "common/script.hpp"
#include "settling.hpp"

namespace populace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using tools::require;

tools::Setup fish_market(std::vector<std::string> settings = {}) {
    return manual_example("settling", 4, std::move(settings));
}

/// Runs the world, and returns the steps of its first bargain.
std::vector<std::string> first_bargain(Town& town) {
    town.run_for(3 * hour);
    std::vector<std::string> replies;
    const std::vector<Happening> steps = town.all(POPULACE_OFFERED);
    for (const Happening& step : steps) {
        if (step.time == steps.front().time) {
            replies.push_back(step.text);
        }
    }
    EXPECT_EQ(town.leaks(), "");
    return replies;
}

TEST(Bargains, AGoodOfferIsAccepted) {
    Town town(fish_market());
    EXPECT_THAT(first_bargain(town), ElementsAre("offered", "accepted"));
    EXPECT_EQ(town.has("ann", "fish"), 2);
    EXPECT_EQ(town.has("bob", "coin"), 13);
}

TEST(Bargains, ALowOfferIsCounteredAndTheBuyerPaysUpToWhatTheGoodsAreWorth) {
    Town town(fish_market({"roles.angler.wants.items.fish=21"}));
    EXPECT_THAT(first_bargain(town), ElementsAre("offered", "countered", "accepted"));
    EXPECT_EQ(town.has("bob", "coin"), 15);

    Town dear(fish_market({"roles.angler.wants.items.fish=21", "roles.angler.wants.margin=0.6"}));
    EXPECT_THAT(first_bargain(dear), ElementsAre("offered", "countered", "refused"));
    EXPECT_EQ(dear.has("bob", "coin") + dear.has("ann", "fish"), 0);
}

TEST(Bargains, ASellerWithNoUseForMoneyAsksForGoodsOrRefuses) {
    std::vector<std::string> settings{"roles.angler.wants.items.coin=0", "items.salt={}", "roles.cook.items.salt=9",
                                      "activities.buy_fish.bargains.with=['coin', 'salt']"};
    Town refused(fish_market(settings));
    EXPECT_THAT(first_bargain(refused), ElementsAre("offered", "refused"));
    settings.emplace_back("roles.angler.wants.items.salt=2");
    Town barter(fish_market(settings));
    EXPECT_THAT(first_bargain(barter), ElementsAre("offered", "countered", "accepted"));
    EXPECT_EQ(barter.has("bob", "salt"), 2);
    EXPECT_EQ(barter.has("ann", "coin"), 20);
}

TEST(Bargains, NobodySetsOutWithoutAnOfferToMake) {
    Town town(fish_market({"roles.cook.items.coin=0"}));
    town.watch_everyone();
    EXPECT_THAT(first_bargain(town), IsEmpty());
    EXPECT_THAT(town.ruled_out("ann", "buy_fish"), HasSubstr("nothing that they could bargain for"));
}

TEST(Bargains, OnlyTheGameAnswersForAPlayer) {
    Town town(fish_market());
    town.script("0 add_player person=bob");
    EXPECT_THAT(first_bargain(town), ElementsAre("offered"));
    EXPECT_EQ(town.has("bob", "fish"), 10);
}

TEST(Bargains, TheGamesOffersAreCounteredAcceptedOrRefusedAndReplay) {
    const tools::Setup setup = fish_market({"activities.buy_fish.when=world.day > 9"});
    Town town(setup);
    require(populace_record_inputs(town.world(), true));
    const std::int32_t fish = town.index(POPULACE_ITEMS, "fish");
    const std::int32_t coin = town.index(POPULACE_ITEMS, "coin");
    const auto offer = [&](std::int32_t count, std::int32_t payment, std::int32_t paid) {
        std::int32_t asked = -1;
        const populace_status status = populace_make_offer(town.world(), town.find_person("ann"),
                                                           town.find_person("bob"), fish, count, payment, paid, &asked);
        return std::pair<int, int>(status, asked);
    };
    using ::testing::Pair;
    EXPECT_THAT(offer(2, coin, 1), Pair(POPULACE_REFUSED, 3));
    EXPECT_THAT(offer(11, coin, 20), Pair(POPULACE_REFUSED, 0));
    EXPECT_THAT(offer(2, coin, 21), Pair(POPULACE_REFUSED, 0));
    EXPECT_EQ(offer(0, coin, 1).first, POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(offer(1, fish, 1).first, POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(offer(1, 2, 1).first, POPULACE_NOT_FOUND);
    EXPECT_EQ(town.has("ann", "fish"), 0);
    EXPECT_THAT(offer(2, coin, 3), Pair(POPULACE_OK, 3));
    require(populace_teleport(town.world(), town.find_person("bob"), {9, 0, 0}, nullptr));
    EXPECT_THAT(offer(1, coin, 10), Pair(POPULACE_REFUSED, 0));
    EXPECT_EQ(town.has("ann", "fish"), 2);
    EXPECT_EQ(town.has("bob", "coin"), 3);
    town.run_for(hour);

    Town again(setup);
    again.script(tools::recorded_inputs(town));
    again.run_to(town.time());
    EXPECT_EQ(again.hash(), town.hash());
}

TEST(Bargains, SavesAndThreadsChangeNothing) {
    expect_one_outcome(fish_market({"people.ann.count=4", "people.bob.count=2"}), 3 * hour, 7 * minute);
}

TEST(Bargains, ShowInTheLogAndTheDiary) {
    const Workshop shop;
    shop.write("world.toml", fish_market().files.front().bytes);
    EXPECT_THAT(shop.run("run world.toml --for 1d --diary ann --log log").out,
                HasSubstr("offered 13 coin for 2 fish, struck a deal"));
    EXPECT_THAT(shop.read("log"),
                HasSubstr(R"("reply":"accepted","item":"fish","payment":"coin","count":2,"paid":13)"));
}

TEST(Bargains, MistakesAreNamed) {
    for (const auto& [text, message] :
         {std::pair{"activities.a.bargains = { for.fish = 1, with = 'fish' }", "needs a partner"},
          {"activities.a = { with = true, bargains.for.fish = 1 }", R"("with")"},
          {"activities.a = { with = true, bargains = { for.fish = 1, with = 'cion' } }", R"(no item "cion")"},
          {"items.coin = {}\nroles.a = {}\npeople.a = {}\nactivities.a = { with = true, bargains = { for.fish = 1, "
           "with = 'coin' } }",
           "it bargains for nothing that they want"},
          {"roles.a.wants.margin = -1", R"("margin" is )"}}) {
        EXPECT_THAT(complaints(std::string("items.fish = {}\n") + text), HasSubstr(message));
    }
}

TEST(Planner, GivesToAFriendInNeedAndNotToAnEnemy) {
    const auto gifts = [](const char* opinion, const char* others) {
        Town town(R"(
            items.bread = {}
            activities.share = { among = "bob", gives.bread = 1 }
            activities.rest = {}
            roles.any = { chooser = "planner", wants.items.bread = 1 }
            people.ann.items.bread = 10
            people.bob = { activities = "rest", wants.items.bread = 3 })",
                  {std::string("people.ann.opinions.bob=") + opinion, std::string("roles.any.wants.others=") + others});
        town.run_for(6 * hour);
        return town.has("bob", "bread");
    };
    EXPECT_GT(gifts("100", "0.5"), 0);
    EXPECT_EQ(gifts("100", "0"), 0);
    EXPECT_EQ(gifts("-100", "0.5"), 0);
}

} // namespace
} // namespace populace::testing

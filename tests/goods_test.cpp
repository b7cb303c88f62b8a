// Goods, money and contests.
#include "core/random.hpp"
#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* forge = R"(
    clock.start = "12:00"
    vars = { bell = false, forged = 0 }
    items = { coin.money = true, iron = {}, sword = {} }
    activities.forge = { at = "work", per_day = [0, 1], when = "not vars.bell", lasts = "1h", uses.iron = 2, makes.sword = 1, earns.coin = 5, set.forged = "vars.forged + 1" }
    activities.pray = { at = "chapel", lasts = "5min", priority = 1, interrupt = { when = "vars.bell", only = true, again_after = "1s" } }
    places.smithy = { position = [0, 0], items = { iron = 9, coin = 100 } }
    places.chapel.position = [20, 0]
    roles.smith = {}
    people.ann = { work = "smithy", start = "chapel" }
)";

void ring(Town& town, double seconds) {
    town.set("", "bell", 1);
    town.run_for(seconds);
    town.set("", "bell", 0);
}

TEST(Deeds, LandOnceHoweverOftenTheWorkIsInterrupted) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        Town town(forge, {"activities.forge.when=true"});
        Random random(seed, Purpose::choice, 0);
        for (int bells = 0; bells < 8; ++bells) {
            town.run_for(std::floor(random.between(1, 25 * minute)));
            ring(town, 3);
            ASSERT_EQ(town.leaks(), "");
        }
        town.run_for(3 * hour);
        ASSERT_GT(town.all(POPULACE_ACTIVITY_PAUSED).size(), 1U);
        ASSERT_EQ(town.tally("forge").seconds, hour);
        ASSERT_EQ(town.has("smithy", "iron"), 7);
        ASSERT_EQ(town.has("smithy", "sword"), 1);
        ASSERT_EQ(town.has("ann", "coin"), 5);
        ASSERT_EQ(town.value("", "forged"), 1);
    }
}

TEST(Deeds, OfWorkThatIsGivenUpNeverLandAndItsGoodsGoBack) {
    Town town(forge);
    town.run_for(50 * minute);
    EXPECT_EQ(town.has("smithy", "iron"), 7);
    ring(town, hour);
    EXPECT_EQ(town.tally("forge").aborted, 1U);
    EXPECT_EQ(town.has("smithy", "iron"), 9);
    EXPECT_EQ(town.account("sword").made + town.has("ann", "coin") + town.account("iron").set_aside, 0);
}

TEST(Deeds, OfAStayCutShortLandIfHalfOfItWasDone) {
    for (const auto& [closes, swords] : {std::pair{"12:30", 0}, {"12:35", 1}}) {
        Town town(forge, {"activities.forge.at=smithy", std::string("places.smithy.open=06:00-") + closes});
        town.run_for(hour);
        EXPECT_EQ(town.has("smithy", "sword"), swords);
        EXPECT_EQ(town.has("smithy", "iron"), 9 - (2 * swords));
    }
}

TEST(Deeds, RepeatInBatchesThatSurviveAPauseAndStopForWantOfGoodsOrRoom) {
    for (const auto& [setting, swords] : {std::pair{"places.smithy.items.iron=99", 6},
                                          {"places.smithy.items.iron=9", 4},
                                          {"places.smithy.room.sword=3", 3}}) {
        Town town(forge, {"activities.forge.every=10min", setting});
        town.run_for(20 * minute);
        ring(town, 3);
        town.run_for(2 * hour);
        EXPECT_EQ(town.has("smithy", "sword"), swords);
        EXPECT_EQ(town.has("ann", "coin"), 5 * swords);
        EXPECT_EQ(town.tally("forge").seconds, hour);
    }
}

constexpr const char* shops = R"(
    items = { coin.money = true, bread.price = 3 }
    activities.shop = { at = "bakery", lasts = "10min", buys.bread = 4, per_day = [0, 1] }
    places.near = { kind = "bakery", position = [10, 0] }
    places.far = { kind = "bakery", position = [50, 0], items.bread = 5 }
    roles.any = {}
    people.ann.items.coin = 10
)";

TEST(Trade, GoesWhereThereIsStockAndMovesWhatThePurseAllows) {
    Town town(shops);
    town.run_for(hour);
    EXPECT_EQ(town.has("ann", "bread"), 3);
    EXPECT_EQ(town.has("ann", "coin"), 1);
    EXPECT_EQ(town.has("far", "coin"), 9);
    Town cheap(shops, {"places.far.prices.bread=1"});
    cheap.run_for(hour);
    EXPECT_EQ(cheap.has("ann", "coin"), 6);
    Town scarce(shops, {"items.bread.price=if(place.items.bread < 6, 5, 1)"});
    scarce.run_for(hour);
    EXPECT_EQ(scarce.has("ann", "bread"), 2);
}

TEST(Trade, SaysWhatIsShort) {
    for (const auto& [setting, reason] : {std::pair{"places.far.items.bread=0", "each bakery nearby has no bread"},
                                          {"people.ann.items.coin=2", "cannot pay for bread"},
                                          {"activities.shop={at='far',sells.bread=1}", "they have not enough bread"},
                                          {"activities.shop={uses.bread=1}", "they have not enough bread"},
                                          {"people.ann.room.bread=0", "no room for more bread"}}) {
        Town town(shops, {setting});
        town.watch_everyone();
        town.run_for(0);
        EXPECT_THAT(town.ruled_out("ann", "shop"), HasSubstr(reason));
    }
}

TEST(Trade, OfManyWhoWantTheLastLoafOneGetsIt) {
    Town town(shops, {"people.ann.count=9", "places.far.items.bread=1"});
    town.run_for(hour);
    EXPECT_EQ(town.tally("shop").done, 1U);
    EXPECT_EQ(town.tally("shop").failed, 8U);
    EXPECT_EQ(town.leaks(), "");
}

TEST(Trade, WithAPartnerHappensOnceAndSurvivesASaveAtAnyInstant) {
    tools::Setup setup = from_text(R"(
        items = { coin.money = true, pelt.price = 4 }
        activities.loaf.at = "square"
        activities.haggle = { per_day = [0, 1], stages = [{ go = "square" }, { pick = "partner", with = "partner.items.pelt > 0" },
            { do = "haggle", lasts = "10min", buys.pelt = 2, uses.pelt = 1 }] }
        places.square.position = [0, 0]
        roles = { buyer.activities = "haggle", trapper.activities = "loaf" }
        people.ann = { role = "buyer", items.coin = 20 }
        people.bob = { role = "trapper", items.pelt = 5, start = "square" }
    )");
    Town unbroken(setup);
    unbroken.run_to(at(6.5));
    EXPECT_EQ(unbroken.all(POPULACE_TRADED).size(), 1U);
    EXPECT_EQ(unbroken.has("bob", "coin"), 8);
    EXPECT_EQ(unbroken.has("ann", "pelt"), 1);
    for (int minutes = 1; minutes <= 30; ++minutes) {
        Town town(setup);
        town.run_to(at(6) + (minutes * minute));
        setup.save = {"save", town.save()};
    }
    EXPECT_EQ(Town(setup).hash(), unbroken.hash());
}

TEST(Goods, MistakesNameTheirMend) {
    for (const auto& [text, mend] : std::vector<std::array<const char*, 2>>{
             {"items.bread.price = 1", "money = true"},
             {"items = { a.money = true, b.money = true }", "is the money already"},
             {"items.bread = {}\nactivities.a.buys.bread = 1", "has no price"},
             {"items.bread = {}\nactivities.a.makes.braed = 1", R"(did you mean "bread")"},
             {"items.bread = {}\nactivities.a.makes.bread = 1.5", "a whole number"},
             {"items.bread = {}\nactivities.a.makes.bread = -1", "from 0"},
             {"items.bread = {}\nrules.a.makes.bread = 1", "needs a holder"},
             {"items.bread = {}\nactivities.a = { makes.bread = 1, stages = [{ do = 'x', lasts = '1h' }] }",
              "move makes into one"},
             {"activities.a.every = '1h'", "repeats deeds"}}) {
        EXPECT_THAT(complaints(text), HasSubstr(mend));
    }
}

constexpr const char* hunt = R"(
    needs.health.start = 1
    items.meat = {}
    activities.hunt = { per_day = [0, 1], stages = [
        { contest = "boar", lasts = "1h", strength = 3, against = 1, harm.health = 0.5, won.makes.meat = 1 },
        { do = "boast", lasts = "1min" }] }
    roles.any = {}
    people.hunters.count = 4000
)";

TEST(Contests, AreWonByTheirOddsAndHarmOnlyTheLosers) {
    Town town(hunt);
    town.run_for(2 * hour);
    const populace_tally tally = town.tally("hunt");
    EXPECT_NEAR(static_cast<double>(tally.done), 3000, 90);
    EXPECT_EQ(tally.done + tally.failed, 4000U);
    EXPECT_EQ(town.account("meat").made, tally.done);
    EXPECT_EQ(town.all(POPULACE_CONTEST_SETTLED).front().amount, 0.75);
    for (const populace_person id : town.people()) {
        ASSERT_EQ(town.needs(id)[0].level, town.items({id, {}})[0] == 1 ? 1 : 0.5);
    }
}

TEST(Contests, OfSidesAreSettledOnceForAllWhoArePresent) {
    int wins = 0;
    for (int seed = 1; seed <= 200; ++seed) {
        Town town(R"(
            needs.health.start = 1
            items.gold = {}
            activities.guard = { at = "vault", lasts = "9h" }
            activities.raid = { per_day = [0, 1], stages = [{ go = "vault" }, { contest = "fight", lasts = "20min", vary = "5min", allies = "partner.role == 'raider'", foes = "partner.role == 'guard'", harm.health = 0.25, won = { takes.gold = 5, raise = "robbed" } }] }
            places.vault = { position = [20, 0], items.gold = 100 }
            roles = { guard.activities = "guard", raider.activities = "raid" }
            people = { guard.role = "guard", raiders = { role = "raider", count = 3 }, absent = { role = "guard", without = "guard" } }
        )",
                  {"seed=" + std::to_string(seed)});
        town.run_for(hour);
        const std::vector<Happening> settled = town.all(POPULACE_CONTEST_SETTLED);
        ASSERT_EQ(settled.size(), 1U);
        ASSERT_EQ(settled[0].amount, 0.75);
        const int won = settled[0].outcome == POPULACE_DONE ? 1 : 0;
        wins += won;
        ASSERT_EQ(town.has("vault", "gold"), 100 - (15 * won));
        ASSERT_EQ(town.all(POPULACE_STORY).size(), won);
        ASSERT_EQ(town.need("guard", "health").level, 1 - (0.25 * won));
        ASSERT_EQ(town.need("raiders#2", "health").level, 0.75 + (0.25 * won));
        ASSERT_EQ(town.need("absent", "health").level, 1);
    }
    EXPECT_NEAR(wins, 150, 20);
}

TEST(Contests, BetweenPartnersHaveOneWinnerAndOneLoser) {
    for (const char* other : {"people.bob.without=['duel']", "people.bob.without=['loaf']"}) {
        Town town(R"(
            vars.score = { of = "person" }
            activities.loaf.at = "yard"
            activities.duel = { per_day = [0, 1], stages = [{ go = "yard" }, { pick = "partner" }, { contest = "duel", lasts = "5min", won.set.score = "vars.score + 1", lost.set.score = "vars.score - 1" }] }
            places.yard.position = [0, 0]
            roles.any = {}
            people = { ann.without = "loaf", bob.start = "yard" }
        )",
                  {other});
        town.run_for(hour);
        EXPECT_EQ(town.all(POPULACE_CONTEST_SETTLED).size(), 1U);
        EXPECT_EQ(town.value("ann", "score") * town.value("bob", "score"), -1);
    }
}

} // namespace
} // namespace populace::testing

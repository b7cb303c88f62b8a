#include "common/failure.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

constexpr const char* chosen = R"(
    activities.read = { lasts = "1h", vote = 100 }
    activities.swim = { at = "pool", lasts = "1h", vote = -100 }
    activities.feast = { lasts = "1h", hours = "20:00-22:00" }
    places.pool = { position = [27, 0], slots = 1 }
    roles.any.chooser = "host"
    people.ann = {}
)";

TEST(HostChooser, WaitsForTheGameWhichMayPickOnlyWhatIsAllowed) {
    Town town(chosen);
    town.watch_everyone();
    town.step(0.5);
    const populace_request_info asked = town.request();
    EXPECT_EQ(asked.kind, POPULACE_ASK_CHOICE);
    EXPECT_EQ(town.doing("ann"), "");
    EXPECT_EQ(town.explain(asked.person, 0).cause, POPULACE_HOSTED);

    const std::uint64_t before = town.hash();
    auto options = POPULACE_INIT(populace_explanation);
    require(populace_get_options(town.world(), asked.person, &options));
    EXPECT_EQ(options.options.count, 3U);
    EXPECT_EQ(populace_choose(town.world(), asked.request, town.index(POPULACE_ACTIVITIES, "feast")), POPULACE_REFUSED);
    EXPECT_EQ(populace_choose(town.world(), asked.request, 99), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(town.hash(), before);

    const std::int32_t swim = town.index(POPULACE_ACTIVITIES, "swim");
    require(populace_choose(town.world(), asked.request, swim));
    EXPECT_EQ(town.doing("ann"), "swim");
    EXPECT_EQ(town.taken("pool"), 1U);
    EXPECT_STREQ(town.explain(asked.person, 0).reason, "The game chose it.");
    EXPECT_EQ(populace_choose(town.world(), asked.request, swim), POPULACE_NOT_FOUND);
}

TEST(HostChooser, LeavesItToTheVotersIfTheGameIsSilentAndAsksAgainNextTime) {
    Town town(chosen);
    town.watch_everyone();
    town.step(1);
    const populace_request_info asked = town.request();
    require(populace_extend(town.world(), asked.request, 5 * minute));
    town.run_for(4 * minute);
    EXPECT_EQ(town.doing("ann"), "");
    town.run_for(2 * minute);
    EXPECT_EQ(town.doing("ann"), "read");
    EXPECT_THAT(town.explain(asked.person, 0).reason, HasSubstr("left it to the voters"));
    EXPECT_EQ(populace_answer(town.world(), asked.request, POPULACE_DONE), POPULACE_NOT_FOUND);
    town.run_for(hour);
    EXPECT_EQ(town.all(POPULACE_REQUESTED).size(), 2U);
    EXPECT_EQ(town.all(POPULACE_REQUEST_EXPIRED).size(), 2U);
}

constexpr const char* played = R"(
    items = { ore = {}, blade = {} }
    vars.bell = false
    activities.forge = { lasts = "1h", host = true, uses.ore = 1, makes.blade = 1, per_day = [0, 1], vote = 100 }
    activities.wait = { lasts = "9h", vote = -100 }
    activities.duck = { lasts = "10min", per_day = [0, 1], interrupt = { when = "vars.bell", only = true } }
    roles.any.items.ore = 1
    people.ann = {}
)";

TEST(HostStage, EndsWhenTheGameSaysAndItsDeedsLandHoweverEarly) {
    Town town(played);
    town.run_for(minute);
    EXPECT_STREQ(town.request().name, "forge");
    EXPECT_EQ(town.request().expires, at(7));
    town.answer(POPULACE_DONE);
    EXPECT_EQ(town.has("ann", "blade"), 1);
    EXPECT_EQ(town.all(POPULACE_STAGE_ENDED, "forge").at(0).time, at(6) + minute);
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED, "forge").at(0).outcome, POPULACE_DONE);
}

TEST(HostStage, ThatFailsOrIsAbortedGivesItsGoodsBackAndOnlyAFailureChoosesAtOnce) {
    for (const populace_outcome outcome : {POPULACE_FAILED, POPULACE_ABORTED}) {
        Town town(played);
        town.run_for(50 * minute);
        town.answer(outcome);
        EXPECT_EQ(town.has("ann", "ore"), 1);
        EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED, "forge").at(0).outcome, outcome);
        town.run_for(minute);
        EXPECT_EQ(town.doing("ann"), outcome == POPULACE_FAILED ? "wait" : "");
        town.run_for(6 * minute);
        EXPECT_EQ(town.doing("ann"), "wait");
    }
}

TEST(HostStage, GetsMoreTimeOnEitherClockAndThenEndsAsTheWorldSays) {
    for (const char* lasts : {"activities.forge.lasts=1h", "activities.forge.lasts=6min play"}) {
        for (const std::string unanswered : {"done", "failed"}) {
            Town town(played, {lasts, "activities.forge.unanswered=" + unanswered});
            town.run_for(50 * minute);
            require(populace_extend(town.world(), town.request().request, hour));
            town.run_to(at(9));
            const Happening ended = town.all(POPULACE_ACTIVITY_ENDED, "forge").at(0);
            EXPECT_NEAR(ended.time, at(7) + (50 * minute), 2);
            EXPECT_EQ(town.all(POPULACE_REQUEST_EXPIRED).at(0).time, ended.time);
            EXPECT_EQ(town.has("ann", "blade"), unanswered == "done" ? 1 : 0);
            EXPECT_EQ(town.leaks(), "");
        }
    }
}

TEST(HostStage, IsCancelledByAnInterruptAndAskedAnewAfterwards) {
    Town town(played);
    town.run_for(minute);
    const populace_request first = town.request().request;
    town.set("", "bell", 1);
    town.run_for(minute);
    EXPECT_EQ(town.all(POPULACE_REQUEST_CANCELLED).size(), 1U);
    EXPECT_EQ(populace_answer(town.world(), first, POPULACE_FAILED), POPULACE_NOT_FOUND);
    town.run_for(10 * minute);
    EXPECT_NE(town.request().request.value, first.value);
}

TEST(HostStage, IsListedAfterALoadWithItsIdAndAfterAChangeWithAnother) {
    tools::Setup setup = from_text(played);
    Town town(setup);
    town.run_for(minute);
    setup.save = {"save", town.save()};
    EXPECT_EQ(Town(setup).request().request.value, town.request().request.value);
    setup.settings = {"name=other"};
    Town changed(setup);
    EXPECT_EQ(changed.request().expires, at(7));
    changed.answer(POPULACE_DONE);
    EXPECT_EQ(changed.has("ann", "blade"), 1);
}

TEST(HostStage, InASceneIsOneRequestThatExtendsAndEndsItForAll) {
    Town town(R"(
        items.gem = {}
        activities.duet.stages = [{ go = "hall" }, { pick = "partner" }, { do = "sing", lasts = "10min", host = true, makes.gem = 1 }]
        places.hall.position = [0, 0]
        roles.any = {}
        people.singers.count = 2
    )");
    town.run_for(minute);
    EXPECT_EQ(town.request().person.value + town.request().partner.value, 3U);
    require(populace_extend(town.world(), town.request().request, hour));
    town.run_for(30 * minute);
    EXPECT_EQ(town.account("gem").made, 0);
    town.answer(POPULACE_DONE);
    EXPECT_EQ(town.account("gem").made, 2);
}

TEST(HostStage, MistakesAreNamed) {
    EXPECT_THAT(complaints(played, {"activities.wait={ stages = [{ do = 'a', dies = 'b' }, { go = 'home' }] }"}),
                HasSubstr("no stage can follow"));
    EXPECT_THAT(complaints(played, {"activities.forge.lasts=0s"}), HasSubstr("the game needs time to answer"));
    EXPECT_THAT(complaints(played, {"activities.forge.host=sean"}), HasSubstr(R"(did you mean "seen")"));
    EXPECT_THAT(complaints(played, {"activities.wait.unanswered=failed"}), HasSubstr("add host = true"));
}

constexpr const char* trading_post = R"(
    needs.food = { start = 0 }
    items = { coin.money = true, bread.price = 2 }
    activities.lunch = { at = "shop", lasts = "1h", buys.bread = 1, uses.bread = 1, effects.food = 1, per_day = [0, 1] }
    places.shop = { position = [0, 0], items.bread = 1 }
    roles.any.items.coin = 5
    people.ann.start = "shop"
)";

TEST(Transfers, OfTheGameHoldTheStageBackUntilItAllowsThem) {
    Town town(trading_post);
    require(populace_set_owned(town.world(), POPULACE_OWNS_TRANSFERS));
    town.step(1);
    const populace_request_info asked = town.request();
    EXPECT_STREQ(asked.name, "bread");
    EXPECT_EQ(std::tuple(asked.count, asked.paid, asked.to.person.value), std::tuple(1, 2, asked.person.value));
    EXPECT_EQ(town.has("shop", "bread"), 1);
    EXPECT_EQ(town.need("ann", "food").rate, 0);
    town.answer(POPULACE_DONE);
    EXPECT_EQ(town.has("ann", "coin"), 3);
    EXPECT_EQ(town.need("ann", "food").rate, 1);
    town.run_for(2 * hour);
    EXPECT_EQ(town.all(POPULACE_STAGE_STARTED).size(), 1U);
    EXPECT_EQ(town.account("bread").used, 1);
}

TEST(Transfers, ThatAreRefusedOrHaveLostTheirGoodsFailTheStageAndUnansweredOnesGoAhead) {
    for (const int way : {0, 1, 2}) {
        Town town(trading_post);
        require(populace_set_owned(town.world(), POPULACE_OWNS_TRANSFERS));
        town.step(1);
        if (way == 1) {
            require(populace_change_items(town.world(), town.holder("shop"), town.index(POPULACE_ITEMS, "bread"), -1,
                                          nullptr));
        }
        if (way < 2) {
            town.answer(way == 0 ? POPULACE_FAILED : POPULACE_DONE);
        }
        town.run_for(2 * hour);
        EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED).at(0).outcome, way < 2 ? POPULACE_FAILED : POPULACE_DONE);
        EXPECT_EQ(town.has("ann", "coin"), way < 2 ? 5 : 3);
        EXPECT_EQ(town.leaks(), "");
    }
}

TEST(Transfers, AreAskedOneAfterAnotherSoWhatIsSoldPaysForWhatIsBought) {
    Town town(trading_post, {"items.fish={ price = 2 }", "roles.any.items={ fish = 1 }", "places.shop.items.coin=2",
                             "activities.lunch.sells={ fish = 1 }", "activities.lunch.uses.bread=0"});
    require(populace_set_owned(town.world(), POPULACE_OWNS_TRANSFERS));
    town.step(1);
    for (const char* item : {"fish", "bread"}) {
        EXPECT_STREQ(town.request().name, item);
        town.answer(POPULACE_DONE);
    }
    EXPECT_EQ(town.has("ann", "bread"), 1);
}

TEST(Transfers, ThatAreAllowedButMoveNothingDoNotLetTheStageBegin) {
    Town town(trading_post, {"activities.lunch.uses.bread=0"});
    require(populace_set_owned(town.world(), POPULACE_OWNS_TRANSFERS));
    town.step(1);
    require(populace_change_items(town.world(), town.holder("shop"), town.index(POPULACE_ITEMS, "bread"), -1, nullptr));
    town.answer(POPULACE_DONE);
    EXPECT_EQ(town.tally("lunch").failed, 1U);
}

constexpr const char* famine = R"(
    needs.food = { start = 0, drift = -1 }
    rules.starve = { below.food = -0.5, dies = "hunger" }
    activities.sit = { at = "bench", lasts = "9h" }
    places.bench = { position = [0, 0], slots = 1 }
    roles.any = {}
    people.ann = {}
)";

TEST(Deaths, HappenAtOnceUnlessTheyAreTheGames) {
    Town town(famine);
    town.run_to(at(9));
    const Happening died = town.all(POPULACE_DIED).at(0);
    EXPECT_EQ(died.name, "hunger");
    EXPECT_NEAR(died.time, at(6.5), 2);
    EXPECT_TRUE(town.all(POPULACE_REQUESTED).empty());
    EXPECT_EQ(town.taken("bench"), 0U);
    EXPECT_EQ(town.info().people, 0U);
    EXPECT_NEAR(town.need("ann", "food").level, -0.5, 0.01);
    EXPECT_STREQ(town.explain({1}, 0).reason, "They are dead: hunger.");
}

TEST(Deaths, OfTheGameMayBeRefusedAndHappenIfItIsSilent) {
    Town town(famine);
    require(populace_set_owned(town.world(), POPULACE_OWNS_DEATHS));
    town.run_to(at(6.5) + 5);
    EXPECT_STREQ(town.request().name, "hunger");
    town.answer(POPULACE_FAILED);
    require(populace_set_need(town.world(), {1}, 0, 0.5));
    town.run_to(at(7.4));
    EXPECT_EQ(town.doing("ann"), "sit");
    town.run_to(at(8));
    EXPECT_NEAR(town.all(POPULACE_DIED).at(0).time, at(7.5) + 26, 3);
}

TEST(Requests, ForSomeoneWhoIsRemovedAreCancelledAndNeverReachWhoeverTakesTheirRow) {
    Town town(played, {"people.ann.count=0"});
    const populace_person_def def{sizeof(def), "ann", nullptr, {}, {}, false, false};
    populace_person first{};
    require(populace_add_person(town.world(), &def, &first));
    town.run_for(minute);
    const populace_request asked = town.request().request;
    require(populace_remove_person(town.world(), first));
    require(populace_add_person(town.world(), &def, nullptr));
    town.run_for(minute);
    EXPECT_EQ(town.all(POPULACE_REQUEST_CANCELLED).at(0).person, first.value);
    EXPECT_EQ(populace_answer(town.world(), asked, POPULACE_DONE), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_extend(town.world(), asked, 1), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_extend(town.world(), town.request().request, NAN), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(town.leaks(), "");
}

} // namespace
} // namespace populace::testing

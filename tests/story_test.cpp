// Variables, rules, cues, and what the game is told to show.
#include "support.hpp"

#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

constexpr const char* shrine = R"(
    vars.curse = false
    vars.mood = { of = "person", words = ["calm", "angry"] }
    vars.visits = { of = "place" }
    needs.joy.start = 0
    influences.gloom = { when = "vars.curse", effects.joy = -0.6 }
    activities.visit = { at = "shrine", when = "vars.visits < 2", lasts = "20min", set.visits = "vars.visits + 1" }
    activities.rant = { priority = 1, lasts = "5min", set.mood = "calm", interrupt = { when = "vars.mood == 'angry' and not vars.curse", only = true } }
    places.near = { kind = "shrine", position = [1, 0] }
    places.far = { kind = "shrine", position = [9, 0], vars.visits = 1 }
    roles.any = {}
    people.ann = {}
)";

TEST(Vars, BelongToTheWorldAPersonOrAPlaceAndAreTyped) {
    Town town(shrine);
    town.run_for(3 * hour);
    EXPECT_EQ(town.tally("visit").done, 3U);
    EXPECT_EQ(town.value("far", "visits"), 2);
    EXPECT_STREQ(town.var(town.holder("ann"), "mood")->word, "calm");
    EXPECT_EQ(town.var({}, "curse")->type, POPULACE_BOOLEAN);
    EXPECT_EQ(populace_set_var(town.world(), {}, "mood", 0, "calm"), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_set_var(town.world(), town.holder("ann"), "mood", 0, "sad"), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_set_var(town.world(), town.holder("far"), "visits", NAN, nullptr), POPULACE_BAD_ARGUMENT);
    EXPECT_THAT(complaints(shrine, {"activities.rant.set.mood=sad"}), HasSubstr("no word of mood"));
    EXPECT_THAT(complaints(shrine, {"activities.rant.set.curse=3"}), HasSubstr("true, false or a condition"));
    EXPECT_THAT(complaints(shrine, {"people.ann.vars.curse=true"}), HasSubstr("belongs to the world"));
}

TEST(Vars, SetByTheGameInterruptAtOnceAndChangeRatesAtTheNextTick) {
    Town town(shrine);
    town.run_for(5 * minute);
    town.set("", "curse", 1);
    require(populace_set_var(town.world(), town.holder("ann"), "mood", 0, "angry"));
    town.run_for(15 * minute);
    EXPECT_NEAR(town.need("ann", "joy").level, -0.1, 1e-6);
    EXPECT_EQ(town.tally("rant").started, 0U);
    town.set("", "curse", 0);
    town.run_for(3);
    EXPECT_EQ(town.doing("ann"), "rant");
    town.run_for(hour);
    EXPECT_EQ(town.tally("rant").started, 1U);
}

TEST(Rules, MakeNothingWhereThereIsNoRoom) {
    Town town(manual_example("stories", 1));
    town.run_to(84 * day);
    EXPECT_EQ(town.has("orchard", "apples"), 200);
}

TEST(Rules, FireWhenTheirConditionComesTrueAndNotWhileItHolds) {
    for (const auto& [setting, count] : {std::pair{"rules.noon.chance=1", 10},
                                         {"rules.noon.once=true", 1},
                                         {"rules.noon.again_after=36h", 5},
                                         {"rules.noon.every=1h", 30},
                                         {"rules.noon.chance=0", 0}}) {
        Town town("rules.noon.when = 'world.hour >= 12 and world.hour < 15'", {setting});
        town.run_to(10 * day);
        const std::vector<Happening> stories = town.all(POPULACE_STORY);
        ASSERT_EQ(stories.size(), count) << setting;
        EXPECT_TRUE(count == 0 || (stories[0].name == "noon" && stories[0].time == at(12)));
    }
    Town town("rules.omen = { every = '1h', chance = 0.25 }");
    town.run_for(2000 * hour);
    EXPECT_NEAR(static_cast<double>(town.all(POPULACE_STORY).size()), 500, 60);
}

TEST(Rules, ActAtEachPlaceAndCanWatchOneByName) {
    Town town(R"(
        items.apple = {}
        kinds.tree.room.apple = 5
        places = { a = { kind = "tree", position = [0, 0] }, b = { kind = "tree", position = [9, 0], items.apple = 4 } }
        rules.grow = { at = "tree", every = "1h", makes.apple = 1, when = "place.items.apple < 5" }
        rules.ripe = { when = "places.a.items.apple == 5" }
    )");
    town.run_for(day);
    EXPECT_EQ(town.account("apple").made, 6);
    EXPECT_NEAR(town.all(POPULACE_STORY).at(0).time, at(10), 10 * minute);
    EXPECT_THAT(complaints("places.mill.position = [0, 0]\nrules.a.when = 'places.mil.open'"),
                HasSubstr(R"(did you mean "mill")"));
    EXPECT_THAT(complaints("needs.a = {}\nrules.a.when = 'needs.a < 0'"), HasSubstr("below = {"));
}

TEST(Rules, ThatMakeThemselvesFalseFireAgainHoweverBrieflyTheyWere) {
    Town town(R"(
        items.bread = {}
        places.shop.position = [0, 0]
        rules.restock = { at = "shop", when = "place.items.bread == 0", makes.bread = 1 }
        activities.fetch = { at = "shop", lasts = "1min", takes.bread = 1 }
        roles.any = {}
        people.ann = {}
    )");
    town.run_for(10 * hour);
    EXPECT_EQ(town.has("ann", "bread"), 60);
}

TEST(Rules, KeepTheirHoursEvenBetweenTicks) {
    for (const char* whose : {"rules.curfew.on=ann", "rules.curfew.at=gate", "rules.curfew.chance=1"}) {
        Town town("roles.any = {}\npeople = { ann = {}, bob = {} }\nplaces.gate.position = [0, 0]\n"
                  "rules.curfew.hours = '18:03-18:07'",
                  {whose});
        town.run_for(2 * day);
        ASSERT_EQ(town.all(POPULACE_STORY).size(), 2U) << whose;
        EXPECT_EQ(town.all(POPULACE_STORY)[1].time, day + at(18) + (3 * minute)) << whose;
    }
}

TEST(Stories, AndSharedVariablesLandOnceForAScene) {
    for (const char* other : {"people.bob.without=chat", "people.bob.without=loaf"}) {
        Town town(R"(
            vars = { chats = 0, own.of = "person" }
            activities.loaf.at = "well"
            activities.chat = { per_day = [0, 1], stages = [{ go = "well" }, { pick = "partner" }, { do = "talk", lasts = "9min", raise = "met", set = { chats = "vars.chats + 1", own = 1 } }] }
            places.well.position = [0, 0]
            roles.any = {}
            people = { ann.without = "loaf", bob.start = "well" }
        )",
                  {other});
        town.run_for(hour);
        ASSERT_EQ(town.all(POPULACE_STORY).size(), 1U);
        EXPECT_NE(town.all(POPULACE_STORY)[0].partner, 0U);
        EXPECT_EQ(town.value("", "chats"), 1);
        EXPECT_EQ(town.value("ann", "own") + town.value("bob", "own"), 2);
    }
}

TEST(Rules, ThatUndoEachOtherDoBoundedWork) {
    Town town("vars.x = false\nrules = { on = { when = 'not vars.x', set.x = true }, off = { when = 'vars.x', set.x = "
              "false } }");
    town.run_for(hour);
    EXPECT_LE(town.all(POPULACE_VAR_CHANGED).size(), 2 * 3601U);
}

constexpr const char* yawners = R"(
    needs.energy = { start = 0.2, drift = -0.1 }
    cues.yawn = { when = "needs.energy < 0", every = "30min", say = ["Ho hum.", "So \"tired\"."] }
    activities.dig = { holds = "spade", stages = [{ go = "field" }, { do = "dig", lasts = "20h", animation = "dig_loop" }] }
    places.field.position = [30, 0]
    roles.any = {}
    people.diggers.count = 40
)";

TEST(Cues, ComeAtTheirRhythmWhileTheyHoldAndAreTheSameForAnyListener) {
    Town town(yawners);
    town.run_to(at(18));
    const std::vector<Happening> cues = town.all(POPULACE_CUE);
    EXPECT_NEAR(static_cast<double>(cues.size()), 40 * 20, 2);
    EXPECT_GT(cues.front().time, at(8));
    std::set<double> times;
    std::set<std::string> lines;
    std::vector<double> own;
    for (const Happening& cue : cues) {
        times.insert(cue.time);
        lines.insert(cue.text);
        if (cue.person == 7) {
            own.push_back(cue.time);
        }
    }
    EXPECT_EQ(times.size(), cues.size());
    EXPECT_EQ(lines.size(), 2U);

    const tools::Simulation quiet(from_text(yawners));
    require(populace_listen(quiet.world(), POPULACE_CUE, {7}, false));
    require(populace_skip_to(quiet.world(), at(18)));
    std::vector<double> heard;
    for (const populace_event& event : quiet.events()) {
        heard.push_back(event.time);
    }
    EXPECT_EQ(heard, own);
    EXPECT_EQ(quiet.hash(), town.hash());
}

TEST(Signs, EachStageNamesItsAnimationAndHeldItemInTheApiAndTheLog) {
    Town town(yawners);
    for (const char* animation : {"walk", "dig_loop"}) {
        town.run_for(3 * minute);
        const populace_frame top = town.stack({1}).back();
        EXPECT_STREQ(top.animation, animation);
        EXPECT_STREQ(top.held, "spade");
    }
    const Workshop shop;
    shop.write("w.toml", yawners);
    ASSERT_EQ(shop.run("run w.toml --log log").status, 0);
    EXPECT_THAT(shop.read("log"), HasSubstr(R"("stage":"dig","animation":"dig_loop","holds":"spade"})"));
    EXPECT_THAT(shop.read("log"), HasSubstr(R"("cue":"yawn","say":"So \"tired\".","animation":"yawn"})"));
}

} // namespace
} // namespace populace::testing

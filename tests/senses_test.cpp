#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <map>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

tools::Setup lure(std::vector<std::string> settings = {}) { return manual_example("senses", 0, std::move(settings)); }

std::string verdict(const Town& town, const std::string& who) {
    const char* reason =
        tools::fill<populace_perception>(populace_get_perception, town.world(), town.find_person(who)).reason;
    return reason != nullptr ? reason : "";
}

TEST(Lure, APasserByInvestigatesAndResumesAShopkeeperLooksAndAQuestActorIgnoresIt) {
    Town town(lure({"places.inn={ position = [60, 0] }", "activities.drink={ at = 'inn' }",
                    "people.passer={ activities = ['drink'], start = 'square' }",
                    "people.actor={ activities = ['loaf'], start = 'square' }"}));
    EXPECT_EQ(town.warnings(), std::vector<std::string>{});
    town.watch_everyone();
    town.script("0 set_observer everyone=true\n0 give_order kind=hold person=actor");
    town.step(5);
    const populace_point stood = town.position_of("idler");
    town.script("0 raise_stimulus kind=whistle position=4,9");
    town.step(1.5);
    EXPECT_EQ(town.doing("passer"), "investigate");
    EXPECT_EQ(town.explain(town.find_person("passer"), 1).cause, POPULACE_REACTED);
    EXPECT_EQ(verdict(town, "idler"), "They reacted with investigate.");
    EXPECT_EQ(verdict(town, "shopkeeper"), "They looked up, but stayed at mind_the_shop.");
    EXPECT_THAT(verdict(town, "actor"), HasSubstr("order"));
    EXPECT_THAT(verdict(town, "sleeper"), HasSubstr("self.activity == 'sleep'"));
    for (const populace_body& body : town.bodies()) {
        EXPECT_TRUE(body.person.value != town.find_person("shopkeeper").value || std::abs(body.facing - 90) < 15);
    }
    EXPECT_TRUE(town.step_until([&] { return apart(town.position_of("passer"), {4, 9, 0}) < 2; }));
    town.step(90);
    EXPECT_TRUE(town.is_at("passer", "inn"));
    EXPECT_EQ(town.tally("drink").started, 1U);
    EXPECT_EQ(town.tally("investigate").done, 2U);
    EXPECT_EQ(town.doing("idler"), "loaf");
    EXPECT_LT(apart(town.position_of("idler"), stood), 1.5);
    EXPECT_TRUE(town.all(POPULACE_ACTIVITY_PAUSED, "mind_the_shop").empty());
}

TEST(Lure, WearsOffUntilItHasStoppedForAWhile) {
    Town town(lure());
    const auto whistle = [&](double wait) {
        town.script("0 raise_stimulus kind=whistle position=0,3");
        town.step(wait);
        return town.tally("investigate").started;
    };
    for (const unsigned expected : {1U, 2U, 3U, 3U, 3U, 3U, 3U, 3U}) {
        EXPECT_EQ(whistle(20), expected);
    }
    EXPECT_THAT(verdict(town, "idler"), HasSubstr("worn off"));
    town.step(45);
    EXPECT_EQ(whistle(1), 4U);
}

TEST(Lure, MovesSomeoneUnderAnOrderThatAllowsIt) {
    Town town(lure());
    town.script(fmt::format("0 give_order kind=hold person=idler interrupts={}", int{POPULACE_BY_STIMULI}));
    town.script("1 raise_stimulus kind=whistle position=0,5");
    town.step(2);
    EXPECT_EQ(town.doing("idler"), "investigate");
    town.step(30);
    EXPECT_LT(apart(town.position_of("idler"), {}), 0.2);
    EXPECT_TRUE(town.stack(town.find_person("idler")).empty());
}

/// A guard at 10.5,4.5 who faces +x, with a wall ahead and to one side, and water to the other.
constexpr const char* yard = R"(
    clock.start = "12:00"
    map.low = "~"
    map.rows = [
      "..............................", "..............................", "..............................",
      "...............#..............", "..............................", "...............~..............",
      "..............................", "..............................", "..............................",
    ]
    stimuli = { flash = { sense = "sight", range = 50 }, bang.range = 8, nudge.sense = "touch", shove.bump = true }
    places.post = { position = [10.5, 4.5], slots = [{ offset = [0, 0], facing = 0 }] }
    activities.stand = { at = "post", lasts = "20h" }
    activities.start = { reacts.to = ["flash", "bang", "nudge", "shove"], lasts = "1s play" }
    areas.cellar = {}
    doors.hatch = { to = "cellar", position = [8.5, 4.5] }
    roles.guard.senses.sight = 15
    people.guard.start = "post"
)";

TEST(Senses, SightHearingAndTouchEachHaveTheirReach) {
    struct Case {
        const char* stimulus;
        const char* verdict; ///< Empty if it never had them in range.
        std::vector<std::string> settings{};
    };
    const char* triangle = "roles.guard.senses={ triangle = { front = 10, back = 3 } }";
    const std::vector<Case> cases{
        {"flash position=20,4.5", "reacted"},
        {"flash position=27,4.5", "outside their field of view"},
        {"flash position=14,7.5", "outside their field of view"},
        {"flash position=14,7.5", "reacted", {"roles.guard.senses.angle=100"}},
        {"flash position=9.5,4.5", "outside their field of view"},
        {"flash position=9.5,4.5", "reacted", {triangle}},
        {"flash position=6.5,4.5", "outside their field of view", {triangle}},
        {"flash position=22,4.5", "outside their field of view", {triangle}},
        {"flash position=20.5,2.5", "A wall"},
        {"flash position=20.5,6.5", "reacted"},
        {"flash position=20,4.5", "too dark", {"clock.start=01:00"}},
        {"flash position=14,4.5", "reacted", {"clock.start=01:00"}},
        {"bang position=3,4.5", "reacted"},
        {"bang position=2,4.5", ""},
        {"bang position=2,4.5 range=9", "reacted"},
        {"bang position=5,4.5", "", {"roles.guard.senses.hearing=0.5"}},
        {"bang position=5,4.5", "", {"people.other={ count = 0 }", "stimuli.bang.noticed_by=other"}},
        {"bang position=5,4.5 area=cellar", "reacted"},
        {"bang position=5,4.5 area=cellar", "", {"doors.hatch.locked=true"}},
        {"bang position=5,4.5", "could not see", {"stimuli.bang.source_seen=true"}},
        {"bang position=5,4.5 source_position=15,4.5 has_source_position=true",
         "reacted",
         {"stimuli.bang.source_seen=true"}},
        {"bang position=5,4.5", "stimulus.distance < 5", {"activities.start.reacts.when=stimulus.distance < 5"}},
        {"bang position=5,4.5", "busy with stand", {"activities.stand.priority=1"}},
        {"bang position=5,4.5", "no reaction", {"activities.start.reacts.to=flash"}},
        {"nudge position=10,4.5", "reacted"},
        {"nudge position=9,4.5", ""},
    };
    for (const Case& each : cases) {
        for (const char* watching : {"", "0 set_observer everyone=true\n"}) {
            Town town(yard, each.settings);
            town.script(fmt::format("{}3 raise_stimulus kind={}", watching, each.stimulus));
            town.step(3.5);
            EXPECT_THAT(verdict(town, "guard"), HasSubstr(each.verdict)) << each.stimulus << watching;
            EXPECT_EQ(verdict(town, "guard").empty(), *each.verdict == 0) << each.stimulus << watching;
        }
    }
}

TEST(Senses, ThePlayersBumpIsFeltFromBehind) {
    Town town(yard, {"people.player={ without = 'stand' }"});
    town.script("0 set_observer everyone=true\n0 give_order kind=hold person=player\n"
                "0 set_mover person=player mover=game_moves\n"
                "1 report_poses person=player position=9,4.5 velocity=1,0\n"
                "2 report_poses person=player position=10.05,4.5 velocity=1,0");
    town.step(1.9);
    EXPECT_EQ(verdict(town, "guard"), "");
    town.step(0.7);
    EXPECT_EQ(town.doing("guard"), "start");
    EXPECT_EQ(town.all(POPULACE_NOTICED).at(0).partner, town.find_person("player").value);
}

TEST(Stimuli, ReachACrowdWithinTwoSecondsAndAreSavedHalfWay) {
    tools::Setup setup = lure({"people.idler.count=20000"});
    Town town(setup);
    town.script("30 raise_stimulus kind=whistle position=0,9");
    town.step(30.35);
    EXPECT_THAT(town.tally("investigate").started, ::testing::AllOf(::testing::Gt(0U), ::testing::Lt(10'000U)));
    setup.save = {"save", town.save()};
    Town loaded(setup);
    town.step(1.65);
    loaded.step(1.65);
    EXPECT_EQ(town.tally("investigate").started, 20'000U);
    EXPECT_EQ(loaded.hash(), town.hash());
}

TEST(Stimuli, AShotScattersTheStreetAndSomeoneCallsThePolice) {
    Town town(tools::Setup{tools::built_in_world("city"), {"clock.start=12:00"}});
    town.script("0 set_weather weather=sun\n60 set_observer position=280,180 radius=70 view=60\n60 fill_scene\n"
                "65 raise_stimulus kind=gunshot position=280,180");
    town.step(65);
    ASSERT_TRUE(town.step_until([&] { return !town.all(POPULACE_NOTICED, "attend_the_scene").empty(); }, 10));
    // An officer goes to where the witness called from.
    town.step(0.2);
    std::map<std::uint64_t, populace_point> called_to;
    for (const Happening& call : town.all(POPULACE_NOTICED, "attend_the_scene")) {
        called_to.emplace(call.person, town.position(populace_person{call.partner}));
    }
    ASSERT_TRUE(town.step_until([&] { return !town.all(POPULACE_STAGE_STARTED, "attend_the_scene").empty(); }, 60));
    EXPECT_GT(town.all(POPULACE_ACTIVITY_STARTED, "flee").size(), 20U);
    const populace_person officer{town.all(POPULACE_STAGE_STARTED, "attend_the_scene").front().person};
    EXPECT_STREQ(town.person(officer).entry, "officers");
    EXPECT_LT(apart(town.position(officer), called_to.at(officer.value)), 3);
    EXPECT_LT(apart(called_to.at(officer.value), {280, 180, 0}), 31);
}

TEST(Stimuli, BadOnesAreRefusedWithTheCause) {
    const Town town(lure());
    auto def = POPULACE_INIT(populace_stimulus_def);
    def.kind = "whistel";
    EXPECT_EQ(populace_raise_stimulus(town.world(), &def), POPULACE_NOT_FOUND);
    EXPECT_THAT(populace_get_problem(town.world()), HasSubstr(R"(did you mean "whistle")"));
    def.kind = "whistle";
    def.range = -1;
    EXPECT_EQ(populace_raise_stimulus(town.world(), &def), POPULACE_BAD_ARGUMENT);
    def.range = 0;
    EXPECT_EQ(populace_raise_stimulus(town.world(), &def), POPULACE_OK);
    EXPECT_THAT(complaints("activities.run.stages = [{ go = 'away' }]"), HasSubstr("only a reaction"));
}

std::vector<populace_thing_info> things_in(const Town& town) {
    return tools::ask<populace_thing_info>(populace_get_things, town.world());
}

TEST(Things, TheManualsBallIsThrownFetchedAndThrownAgain) {
    Town town(manual_example("senses", 1));
    EXPECT_EQ(town.warnings(), std::vector<std::string>{});
    town.step(1.5);
    ASSERT_EQ(things_in(town).size(), 1U);
    EXPECT_TRUE(things_in(town)[0].flying);
    EXPECT_GT(things_in(town)[0].position.z, 1);
    town.step(1);
    EXPECT_NEAR(apart(things_in(town).at(0).position, {}), 9, 1);
    town.sample(7, at(12), [&] { ASSERT_EQ(town.leaks(), ""); });
    EXPECT_GT(town.tally("retrieve").done, 10U);
    EXPECT_EQ(town.account("ball").made + town.account("ball").lost, 0);
}

TEST(Things, AreDroppedAndPickedUpByTheGameOneToAHandAndRotAndOutlastAChange) {
    tools::Setup setup = manual_example(
        "senses", 1, {"people.child.activities=[]", "items.stick={ in_hand = true }", "people.child.room.stick=0"});
    Town town(setup);
    town.script("0 drop item=stick position=30,0\n0 drop item=ball position=40,0 count=1");
    const populace_thing stick = things_in(town).at(0).thing;
    EXPECT_EQ(populace_pick_up(town.world(), town.find_person("child"), stick), POPULACE_REFUSED);
    require(populace_pick_up(town.world(), town.find_person("dog"), stick));
    EXPECT_EQ(populace_pick_up(town.world(), town.find_person("dog"), stick), POPULACE_NOT_FOUND);
    EXPECT_EQ(town.has("dog", "stick"), 1);
    require(populace_pick_up(town.world(), town.find_person("dog"), things_in(town).at(0).thing));
    EXPECT_EQ(things_in(town).at(0).item, town.index(POPULACE_ITEMS, "stick"));
    town.script("0 pick_up thing=3\n0 drop person=dog item=ball position=9,9");

    setup.settings.emplace_back("items.apple={}");
    town.reload(setup);
    EXPECT_EQ(things_in(town).at(0).item, town.index(POPULACE_ITEMS, "ball"));
    town.run_for((2 * hour) + 1);
    EXPECT_TRUE(things_in(town).empty());
    EXPECT_EQ(town.account("ball").lost, 1);
    EXPECT_EQ(town.leaks(), "");
}

} // namespace
} // namespace populace::testing

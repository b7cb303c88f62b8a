#include "common/failure.hpp"
#include "common/script.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <gmock/gmock.h>
#include <regex>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using tools::require;

constexpr const char* playground = R"(
    map.rows = ["..........", "..........", "..........", ".........."]
    needs.food = {}
    items = { ball = {}, coin = {} }
    vars = { alarm = 0, mood = { of = "person", words = ["calm", "cross"] } }
    stimuli.shout.remembered = "1d"
    areas.cellar = {}
    kinds.shed = {}
    places = { hut.position = [1, 1], well.position = [8, 2] }
    activities.draw = { at = "well", lasts = "1h" }
    activities.wave = { lasts = "1s play", changes.food = 0.1 }
    activities.fight = { host = true, lasts = "1h", for_orders = true }
    roles = { maid.explores = true, puppet.chooser = "host" }
    people.ann = { role = "maid", home = "hut" }
    people.bob = { role = "maid", home = "hut" }
    people.pip.role = "puppet"
    people.strangers = { role = "maid", count = 0 }
    extras.police.entry = "strangers"
    factions.maids.members = "maid"
    lines.hum = { topic = "idle", say = "La la.", mutter = true }
)";

constexpr const char* every_call = R"(
0 set_owned
0 set_value slot=-1 value=7
1 set_observer index=1 position=2,2 radius=30 view=1 facing=90 field_of_view=100 reports_seen=true
1 fill_scene
1 set_obstacle key=4 position=5,1 radius=0.5 velocity=0.1,0
2 report_seen person=ann and person=bob
2 set_mover person=ann mover=game_moves
2 report_poses person=ann position=3.25,1.1 facing=45 velocity=1,0
3 release_body person=bob
3 raise_stimulus kind=shout position=1,1 source=bob range=3
3 perform person=ann activity=wave
3 change_items person=ann item=ball change=2
3 drop person=ann item=ball position=4,3 thrown=true
5 pick_up person=bob thing=1
5 give_order kind=do person=bob activity=fight priority=2 interrupts=1
6 give_order kind=follow person=bob leader=ann
7 release_order order=2
7 give_order kind=flee person=bob position=9,3 has_position=true distance=3 pace=2 until=22000
7 aim_order order=3 position=8,3
7 say person=ann topic=idle
7 change_standing person=ann faction=maids change=-20
7 perform_with person=ann activity=wave partner=bob
7 set_var name=alarm number=0.1
7 set_var person=ann name=mood word=cross
7 set_need person=bob need=food level=-0.25
7 set_opinion person=ann other=bob opinion=-12.5
7 try make_offer person=ann other=bob item=ball count=1 payment=coin paid=1
7 set_spouse person=ann spouse=bob
7 set_news person=bob stimulus=shout culprit=ann known=true
7 set_memory person=ann place=well known=true
8 kill person=bob cause="a \"bad\" fall # really"
9 revive person=bob
9 teleport person=bob position=7,3
9 add_person entry=ann name="Ann Other" home=well
9 change_person person=bob name=Robert homeless=true
9 add_player person=bob radius=5
9 release_player person=bob
9 try call_extra kind=police position=5,2
10 put_places key=shed1 kind=shed position=5,3 and key=shed2 kind=shed position=6,3 slots=2 has_slots=true
10 put_lanes key=tunnel area=cellar points=0,0;5,0;5,5 width=1
10 put_doors key=hatch to=cellar position=2,2 other_side=0,0
10 put_areas key=loft z=3
10 put_tiles key=loft vertices=0,0,3;4,0,3;0,4,3 polygons=3,0,2,0 corners=0,1,2 clearance=0.2
10 put_links key=ladder from=1,1 to=2,1 one_way=true
10 put_areas key=porch open=true
11 remove_tile key=loft
11 remove_area key=porch
11 lock_door key=hatch lock=locked
11 set_streamed area=cellar
11 set_cells position=4,0 and position=4,1 blocked=true
12 remove_door key=hatch
12 remove_lane key=tunnel
12 remove_place place=shed1
12 remove_person person=pip
12 set_weather weather=rain
12 set_scale scale=7.3
13.37 set_obstacle key=4
14 set_observer index=1
)";

populace_replay replay_of(const Town& town) { return tools::fill<populace_replay>(populace_get_replay, town.world()); }

TEST(Inputs, EachCallIsPlayedRecordedAndReplayedToTheSameHashAtAnyFrameRate) {
    Town first(playground);
    require(populace_record_inputs(first.world(), true));
    first.script(every_call);
    first.step(1);
    const auto latest = [&](populace_request_kind kind) {
        std::vector<populace_request_info> waiting = requests_of(first);
        std::erase_if(waiting, [&](const auto& asked) { return asked.kind != kind; });
        return waiting.at(waiting.size() - 1).request;
    };
    const populace_request choice = latest(POPULACE_ASK_CHOICE);
    require(populace_extend(first.world(), choice, 50));
    require(populace_choose(first.world(), choice, first.index(POPULACE_ACTIVITIES, "draw")));
    first.step(4.5);
    require(populace_answer(first.world(), latest(POPULACE_ASK_STAGE), POPULACE_FAILED));
    first.step(15);
    for (const populace_message& problem : tools::items_of<populace_message>(replay_of(first).problems)) {
        ADD_FAILURE() << problem.line << ": " << problem.text;
    }
    const std::string recorded = tools::recorded_inputs(first);
    const std::string table = source_file("src/api/input_calls.cpp");
    const std::regex call(R"re(Call\{"(\w+)")re");
    for (auto at = std::sregex_iterator(table.begin(), table.end(), call); at != std::sregex_iterator(); ++at) {
        EXPECT_THAT(recorded, HasSubstr((*at)[1].str()));
        EXPECT_THAT(source_file("docs/inputs.md"), HasSubstr((*at)[1].str()));
    }
    for (const double frame : {1 / 144.0, 0.37}) {
        Town again(playground);
        again.script(recorded);
        while (again.time() < first.time() - 5) {
            again.step(frame);
        }
        again.run_to(first.time());
        EXPECT_EQ(again.hash(), first.hash());
        EXPECT_EQ(again.log, first.log);
        EXPECT_EQ(replay_of(again).hashes_matched, 2U);
    }
}

std::string manual_script() {
    const std::string page = source_file("docs/inputs.md");
    const std::size_t from = page.find("```text\n") + 8;
    return page.substr(from, page.find("```", from) - from);
}

TEST(Inputs, TheManualsScriptRunsHoweverItWasSavedAndWhyTellsOfIt) {
    const Workshop shop;
    shop.write("clean", manual_script());
    shop.write("windows",
               "\xEF\xBB\xBF" + std::regex_replace(std::regex_replace(manual_script(), std::regex("\n"), "\r\n"),
                                                   std::regex(" perform person"), "\tPerform\tPERSON"));
    const auto hash = [&](const std::string& options) {
        const Workshop::Result result = shop.run("run pond --json --for 1h " + options);
        EXPECT_EQ(result.err, "");
        return result.out.substr(result.out.find("\"hash\""), 28);
    };
    EXPECT_EQ(hash("--inputs windows --fps 30 --record recorded"), hash("--inputs clean"));
    EXPECT_EQ(hash("--inputs recorded"), hash("--inputs clean"));
    EXPECT_NE(hash(""), hash("--inputs clean"));
    EXPECT_THAT(shop.run("why pond gardener --at 10:01 --inputs clean").out,
                AllOf(HasSubstr("The last stimulus"), HasSubstr("from the duck")));
    EXPECT_THAT(shop.run("run pond --seed 2 --inputs recorded").err,
                AllOf(HasSubstr("recorded:2:"), HasSubstr("start from the same world, seed")));
}

TEST(Inputs, ARunThatEndsBeforeItsScriptSaysSo) {
    const Workshop shop;
    shop.write("long", "1 fill_scene\n@12:00 fill_scene\n@13:30 fill_scene\n");
    const Workshop::Result result = shop.run("run pond --inputs long --for 1h");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, AllOf(HasSubstr("long: warning: the run ended with 2 lines"), HasSubstr("13:30")));
    EXPECT_EQ(shop.run("run pond --inputs long --for 210min").err, "");
}

TEST(Inputs, MistakesAreToldWithTheirPlaceAndNothingIsPlayed) {
    const Workshop shop;
    for (const auto& [line, told] : std::vector<std::pair<std::string, std::string>>{
             {"soon kill", "bad:2:1: \"soon\" is not a time"},
             {"0.5 kill", "bad:2:1: this comes before"},
             {"@09:00 kill", "bad:2:1: this time has passed"},
             {"2 kil", "did you mean \"kill\""},
             {"2 kill persn=duck", "bad:2:8: kill takes no \"persn\""},
             {"2 teleport position=3", "is not a point"},
             {"2 perform activity=quak", "did you mean \"quack\""},
             {"2 kill cause=\"fall", "a quote is not closed"},
             {"2 kill person=swan", "bad:2:8: there is no person \"swan\""},
             {"2 raise_stimulus kind=honk", "bad:2:3: raise_stimulus failed"}}) {
        shop.write("bad", "1 fill_scene\n" + line);
        const Workshop::Result result = shop.run("run pond --inputs bad --save out");
        EXPECT_EQ(result.status, 1) << line;
        EXPECT_THAT(result.err, HasSubstr(told));
        EXPECT_EQ(shop.files(), std::vector<std::string>{"bad"});
    }
}

} // namespace
} // namespace populace::testing

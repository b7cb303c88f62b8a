#include "common/worlds.hpp"
#include "support.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sstream>

namespace populace::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

json json_of(const Workshop::Result& result) {
    EXPECT_EQ(result.status, 0) << result.err;
    return json::parse(result.out);
}

std::vector<json> lines_of(const std::string& text) {
    std::vector<json> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(json::parse(line));
    }
    return lines;
}

TEST(Program, WithNoArgumentsPrintsAVillageDay) {
    const Workshop::Result result = Workshop().run("");
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    EXPECT_THAT(result.out, AllOf(StartsWith("The village: 64 people"), HasSubstr("  05:00  "),
                                  HasSubstr("The diary of"), HasSubstr("Totals")));
}

TEST(Program, ADiaryMayBeginOnALaterDayAndStimuliAreCounted) {
    const Workshop shop;
    const Workshop::Result result = shop.run("run harbour --for 4d --diary sly --at 'thu 00:00'");
    EXPECT_THAT(result.out, AllOf(HasSubstr("burgle at store"), HasSubstr("break_in: raised 1, noticed ")));
    EXPECT_THAT(shop.run("run harbour --for 4d --diary sly").out, ::testing::Not(HasSubstr("burgle at store")));
}

TEST(Program, EndsExactlyAndWithOneHashAtAnyFrameRateAndThreadCount) {
    const Workshop shop;
    const std::string command = "run city --people 800 --for 3h7min1s --json ";
    const json plain = json_of(shop.run(command));
    EXPECT_EQ(plain["time"], at(9) + (7 * minute) + 1);
    EXPECT_EQ(plain["people"], 800);
    for (const char* options : {"--fps 30", "--fps 144 --threads 8", "--log log.jsonl --diary 5"}) {
        EXPECT_EQ(json_of(shop.run(command + options))["hash"], plain["hash"]) << options;
    }
    const json frames = json_of(shop.run(command + "--fps 60"))["frame_ms"];
    EXPECT_GE(frames["max"], frames["p99"]);
}

TEST(Program, ADiaryTellsWhomAVisitIsToAndWhereAndWhenAVisitorIsAway) {
    const Workshop shop;
    shop.write("w.toml", R"(
        places = { mill.position = [0, 0], forge.position = [60, 0] }
        activities.stay = { at = "home", lasts = "8h" }
        activities.call = { with = "partner.spouse", per_day = [0, 1], vote = 9, lasts = "10min" }
        roles.r = {}
        people.ann = { home = "mill", spouse = "bob" }
        people.bob = { home = "forge", without = "call" }
        people.pedlar = { home = "mill", visits = { hours = "tue 09:00-10:00", via = "forge" } }
    )");
    EXPECT_THAT(shop.run("run w.toml --diary ann").out, HasSubstr("call with bob at forge, a walk of 60 m"));
    EXPECT_THAT(shop.run("run w.toml --diary pedlar").out, HasSubstr("They were away all day."));
    EXPECT_THAT(shop.run("run w.toml --diary pedlar --set 'clock.start=day 2 06:00'").out,
                AllOf(HasSubstr("09:00  arrived at forge"), HasSubstr("left at forge")));
}

TEST(Program, TheLogGivesPeopleTheirKeys) {
    const Workshop shop;
    ASSERT_EQ(shop.run("run harbour --for 1d --log log --log-only scene_joined").status, 0);
    tools::Setup harbour;
    harbour.files = tools::built_in_world("harbour");
    const Town town(harbour);
    const std::vector<json> lines = lines_of(shop.read("log"));
    for (const json& event : lines) {
        EXPECT_EQ(town.find_person(event["key"]).value, event["person"]);
        EXPECT_EQ(town.find_person(event["partner_key"]).value, event["partner"]);
    }
    EXPECT_GT(lines.size(), 10U);
}

TEST(Program, ASaveCarriesOnInANewProcessWithTheSameEventsAndHash) {
    for (const std::string world : {"village", "city --people 400"}) {
        const Workshop shop;
        constexpr int links = 25;
        constexpr int seconds = 4337;
        const std::string run = "run " + world + " --seed 5 --json --log log --for ";
        const json unbroken = json_of(shop.run(run + std::to_string(links * seconds) + "s"));
        const std::string expected = shop.read("log");
        std::string log;
        json last;
        for (int link = 0; link < links; ++link) {
            last =
                json_of(shop.run(run + std::to_string(seconds) + "s --save save" + (link > 0 ? " --load save" : "")));
            log += shop.read("log");
        }
        EXPECT_EQ(last["hash"], unbroken["hash"]);
        EXPECT_TRUE(log == expected);
        EXPECT_THAT(log, AllOf(HasSubstr("activity_paused"), HasSubstr("scene_joined")));
    }
}

TEST(Program, TheLogIsInOrderFilteredAndKeepsNamesAsText) {
    const Workshop shop;
    shop.write("odd.toml", R"(
        activities.'say "hé"\' = { at = "spot" }
        places.'<a>, b' = { kind = "spot", position = [0, 0] }
        roles.r = {}
        people.p = {}
    )");
    ASSERT_EQ(shop.run("run odd.toml --for 2h --log log --log-only activity_started,activity_ended").status, 0);
    const std::vector<json> lines = lines_of(shop.read("log"));
    ASSERT_EQ(lines.size(), 5U);
    const json expected{
        {"t", 25'200},       {"event", "activity_ended"}, {"person", 1}, {"role", "r"}, {"activity", "say \"hé\"\\"},
        {"place", "<a>, b"}, {"outcome", "done"},         {"key", "p"}};
    EXPECT_EQ(lines[1], expected);
    EXPECT_TRUE(std::ranges::is_sorted(lines, {}, [](const json& line) { return line["t"].get<int>(); }));
}

TEST(Program, WhyExplainsTheActivityThatTheLogShows) {
    const Workshop shop;
    ASSERT_EQ(shop.run("run starter --for 2d --log log --log-only activity_started").status, 0);
    const json started = lines_of(shop.read("log")).at(150);
    const int time = started["t"];
    const std::string ask = "why starter " + started["person"].dump() + " --at 'day " +
                            std::to_string((time / 86'400) + 1) + " " + std::to_string(time / 3600 % 24) + ":" +
                            std::to_string(100 + (time / 60 % 60)).substr(1) + ":" +
                            std::to_string(100 + (time % 60)).substr(1) + "'";
    const json decision = json_of(shop.run(ask + " --json"))["decisions"].back();
    EXPECT_EQ(decision["activity"], started["activity"]);
    EXPECT_EQ(decision["time"], time);
    EXPECT_EQ(decision["options"].size(), 7U);
    EXPECT_THAT(shop.run(ask).out, AllOf(HasSubstr("energy_drift"), HasSubstr("Ruled out"),
                                         HasSubstr("  > " + started["activity"].get<std::string>())));
    EXPECT_THAT(shop.run("why starter nobody --at 12:00").err, HasSubstr("such as \"baker\""));
}

TEST(Program, NewWritesAWorldThatRunsAndNeverOverwritesOne) {
    const Workshop shop;
    ASSERT_EQ(shop.run("new mine --from village").status, 0);
    EXPECT_EQ(json_of(shop.run("run mine --json"))["hash"], json_of(shop.run("run village --json"))["hash"]);
    EXPECT_THAT(shop.run("check mine").out, HasSubstr("no errors, 0 warnings"));
    EXPECT_EQ(shop.run("new mine").status, 1);
}

TEST(Program, RouteNeedsOnlyAMapAndTakesNegativePoints) {
    const Workshop shop;
    shop.write("map.toml", "lanes.a.points = [[-10, 0], [0, 0], [0, -5]]\nlanes.b.points = [[90, 0], [99, 0]]");
    EXPECT_EQ(json_of(shop.run("route map.toml -10,0 0,-5 --json")),
              json::parse(R"({"length": 15, "points": [[-10, 0], [0, 0], [0, -5]]})"));
    EXPECT_TRUE(json_of(shop.run("route map.toml 0,0 95,0 --json"))["length"].is_null());
}

TEST(Program, BadInputExitsWithOneAndLeavesNoOutput) {
    const Workshop shop;
    shop.write("bad.toml", "[clock]\nscael = 1");
    shop.write("old.log", "earlier");
    for (const char* arguments : {"run bad.toml --log old.log --save new.save", "check bad.toml", "run missing",
                                  "run --load old.log --save new.save", "run --log old.log --save no/such/folder",
                                  "run --set clock.scale=nan --log old.log", "import bad.toml -o town"}) {
        const Workshop::Result result = shop.run(arguments);
        EXPECT_EQ(result.status, 1) << arguments;
        EXPECT_EQ(result.out, "");
        EXPECT_NE(result.err, "");
    }
    EXPECT_THAT(shop.run("check bad.toml").err, StartsWith("bad.toml:2:1: unknown key"));
    EXPECT_THAT(shop.files(), ElementsAre("bad.toml", "old.log"));
    EXPECT_EQ(shop.read("old.log"), "earlier");
}

TEST(Program, WrongUsageExitsWithTwo) {
    const Workshop shop;
    for (const char* arguments :
         {"fly", "run --nope", "run --people -1", "run --people 1e3", "run --for 3", "run --threads 0", "why village",
          "route village 1 2", "run --log a --log-only nothing", "run --log a --save a"}) {
        EXPECT_EQ(shop.run(arguments).status, 2) << arguments;
    }
    EXPECT_EQ(json_of(shop.run("run starter --people 010 --json"))["people"], 10);
}

TEST(Program, WhyTellsOfALifeOnlyWhereThereIsSomethingToTell) {
    const Workshop shop;
    EXPECT_THAT(shop.run("why frontier 'settlers#1' --at 09:00").out, HasSubstr("Their life: "));
    EXPECT_THAT(shop.run("why village ulric --at 07:00").out, ::testing::Not(HasSubstr("Their life\n\n")));
}

TEST(Program, TellsOfDeathsAndCountsOnlyTheTimeThatWasLived) {
    const Workshop shop;
    shop.write("w.toml", R"(
        needs.food = { start = 0, drift = -1 }
        rules.starve = { below.food = -0.5, dies = "hunger" }
        activities.wait.lasts = "9h"
        roles.any = {}
        people.ann = {}
    )");
    const std::string report = shop.run("run w.toml").out;
    for (const char* part : {"1 person and", "06:30  died (hunger)", "100.0%", "Deaths\n  hunger: once"}) {
        EXPECT_THAT(report, ::testing::HasSubstr(part));
    }
    EXPECT_THAT(shop.run("why w.toml ann --at 12:00").out, ::testing::HasSubstr("since day 1 06:30"));
}

} // namespace
} // namespace populace::testing

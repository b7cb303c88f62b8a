#include "support.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace populace::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

json result_in(const Workshop& shop, const std::string& arguments) {
    const Workshop::Result result = shop.run(arguments + " --json");
    EXPECT_EQ(result.status, 0) << arguments << "\n" << result.err;
    return json::parse(result.out);
}

std::string report_of(const Workshop& shop, const std::string& arguments) {
    result_in(shop, "run " + arguments + " --report page.html");
    return shop.read("page.html");
}

/// From the first `open` to the next `close`; empty if there is none.
std::string text_between(const std::string& text, const std::string& open, const std::string& close) {
    const std::size_t at = text.find(open);
    const std::size_t from = at + open.size();
    return at == std::string::npos ? "" : text.substr(from, text.find(close, from) - from);
}

std::string findings_under(const std::string& page, const std::string& heading) {
    return text_between(text_between(page, "<section id=\"wrong\">", "</section>"), "<dt>" + heading + "</dt>", "<dt>");
}

/// The arguments of the first command, as a browser shows them.
std::string command_in(const std::string& html) {
    std::string command = text_between(html, "<code>populace ", "</code>");
    for (const auto& [entity, character] :
         {std::pair<std::string, std::string>{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}}) {
        for (std::size_t at = command.find(entity); at != std::string::npos; at = command.find(entity, at + 1)) {
            command.replace(at, entity.size(), character);
        }
    }
    return command;
}

constexpr const char* troubled_world = R"(
    needs.food = { start = 0, drift = -0.5 }
    needs.health = { start = 0, drift = -0.1 }
    traits.frail = {}
    rules.waste = { when = "traits.frail", below.health = -0.5, dies = "fever" }
    [activities]
    sit = { at = "stool", lasts = "9h" }
    nap = { hours = "06:00-07:00" }
    fly = { when = "world.temperature > 500" }
    chat = { stages = [{ go = "nook" }, { pick = "partner", wait = "20min" }, { do = "talk", lasts = "1h" }] }
    pace = { stages = [{ go = "east" }, { go = "west" }] }
    [roles]
    sitter.activities = ["sit", "fly"]
    napper.activities = ["nap"]
    talker.activities = ["chat"]
    pacer.activities = ["pace"]
    [places]
    stool = { position = [0, 0], slots = 1 }
    nook.position = [10, 0]
    east.position = [300, 40]
    west.position = [-300, 40]
    folly.position = [0, 90]
    [people]
    sam.role = "sitter"
    ned.role = "napper"
    tess.role = "talker"
    pat.role = "pacer"
    fay = { role = "sitter", traits = ["frail"], without = ["sit"], activities = ["nap"] }
)";

TEST(Report, NamesEachKindOfTroubleWithACommandThatShowsIt) {
    const Workshop shop;
    shop.write("w.toml", troubled_world);
    const std::string page = report_of(shop, "w.toml");
    const auto asked = [&](const std::string& heading, const std::string& subject) {
        const std::string html = findings_under(page, heading);
        EXPECT_THAT(html, StartsWith("\n<dd><b>" + subject + "</b>")) << heading;
        return result_in(shop, command_in(html));
    };
    EXPECT_EQ(asked("Early deaths", "sitter")["key"], "fay");
    EXPECT_LE(asked("Needs at the bottom", "food")["needs"]["food"]["level"], -0.95);
    EXPECT_TRUE(asked("Nothing to do", "napper")["activity"].is_null());
    const json failing = asked("Often failing", "chat");
    EXPECT_EQ(failing["failures"][0]["activity"], "chat");
    EXPECT_EQ(failing["failures"][0]["time"], failing["time"]);
    EXPECT_EQ(asked("Much walking", "pacer")["walking"], true);
    EXPECT_EQ(asked("Always full", "stool")["activity"].is_null(), false);
    EXPECT_THAT(asked("Never chosen", "fly")["decisions"].dump(), HasSubstr("world.temperature > 500"));
    EXPECT_EQ(asked("Never used", "folly")["time"], at(30));
}

TEST(Report, FindsNothingInASoundWorldAndLeavesOutWhatItLacks) {
    const Workshop shop;
    shop.write("w.toml", "activities.wait = {}\nroles.any = {}\npeople.ann = {}");
    EXPECT_THAT(report_of(shop, "w.toml"),
                AllOf(HasSubstr("Nothing was found"), HasSubstr("wait 100%"), HasSubstr("no second day"),
                      Not(HasSubstr("Foot traffic")), Not(HasSubstr("Needs")), Not(HasSubstr("Goods"))));
    EXPECT_THAT(report_of(shop, "w.toml --for 3d"), HasSubstr("Each person <small>0% on average"));
    EXPECT_THAT(report_of(shop, "w.toml --for 0s"), HasSubstr("Nothing happened"));
    shop.write("map.toml", "lanes.a.points = [[0, 0], [9, 0]]");
    EXPECT_THAT(report_of(shop, "map.toml"), HasSubstr("Nothing happened"));
}

TEST(Report, ItsCommandsRepeatTheRunWhateverItsOptions) {
    const Workshop shop;
    shop.write("it's a <world>.toml", troubled_world);
    shop.write("my pack.toml", "people.'$new \"one\"' = { role = 'napper', count = 20 }");
    const std::string world =
        R"("it's a <world>.toml" --pack 'my pack.toml' --people 50 --seed 9 --set "activities.fly.when=world.weather == 'snow'" --set weather.snow.chance=0)";
    result_in(shop, "run " + world + " --for 10min --save 'a save'");
    const std::string command =
        command_in(findings_under(report_of(shop, world + " --load 'a save'"), "Nothing to do"));
    const json shown = result_in(shop, command);
    EXPECT_EQ(shown, result_in(shop, "why " + world + " --load 'a save' " + shown["person"].dump() + " --at '" +
                                         text_between(command, "--at '", "'") + "'"));
    EXPECT_TRUE(shown["activity"].is_null());
    EXPECT_THAT(command, AllOf(HasSubstr("--seed 9"), HasSubstr("--people 50"), HasSubstr("--load 'a save'")));
    EXPECT_THAT(report_of(shop, world + " --for 3h --observer 0,0"), HasSubstr("Add --record"));
}

TEST(Report, ACommandNamesTheRightPersonWhenAnotherIsCalledByTheirNumber) {
    const Workshop shop;
    shop.write("w.toml",
               "activities = { nap.hours = '06:00-07:00', sit = {} }\n"
               "roles = { napper.activities = ['nap'], sitter.activities = ['sit'] }\n"
               "people = { '-ned'.role = 'napper', 1.role = 'sitter', 2.role = 'sitter', 3.role = 'sitter' }");
    EXPECT_EQ(result_in(shop, command_in(findings_under(report_of(shop, "w.toml"), "Nothing to do")))["key"], "-ned");
}

TEST(Hints, LeadToTheWarningsOfTheWorldAsItWasRun) {
    const Workshop shop;
    shop.write("my world.toml", "activities = { sit = {}, nap = {} }\nroles.any = {}\npeople.ann = {}");
    for (const char* command : {"run", "sweep --seeds 1"}) {
        const std::string hint =
            shop.run(std::string(command) + " 'my world.toml' --for 1h --set 'activities.nap.when=1 > 2'").err;
        const Workshop::Result checked = shop.run(text_between(hint, "see: populace ", "\n"));
        EXPECT_THAT(checked.out + checked.err, HasSubstr(R"(nobody can do "nap")")) << hint;
    }
}

TEST(Report, KeepsNamesAsTextAndNeedsNoOtherFile) {
    const Workshop shop;
    shop.write("w.toml", R"(
        name = "<x>town"
        credit = "© <x>makers & co"
        weather.'<x>fog'.chance = 1000
        needs.'<x>joy' = { start = -1 }
        items.'<x>pie' = {}
        activities.'<x>"bake' = { at = "<x>shop", category = "<x>work", makes = { '<x>pie' = 1 } }
        places.'<x>oven' = { name = "<x>Oven", kind = "<x>shop", position = [50, 0] }
        roles = { '<x>cook' = {}, b = {} }
        people = { '<x>ann' = { name = "<x>Ann", role = "<x>cook" }, bo.role = "b" }
    )");
    const std::string page = report_of(shop, "w.toml");
    for (const std::string name :
         {"town", "makers &amp; co", "fog", "joy", "pie", "&quot;bake", "work", "shop", "Oven", "cook", "Ann"}) {
        EXPECT_THAT(page, HasSubstr("&lt;x&gt;" + name));
    }
    for (const char* forbidden : {"<x>", "<script", "http", "src=", "url(", "nan", "inf"}) {
        EXPECT_EQ(page.find(forbidden), std::string::npos) << forbidden;
    }
}

TEST(Report, ChangesNeitherTheHashNorTheLog) {
    const Workshop shop;
    shop.write("t.csv", "hour,other\n7,100\n");
    for (const std::string world : {"village --for 26h", "frontier --for 26h", "pond --for 1h",
                                    "city --people 1500 --for 4h", "village --for 20min --observer tour --fps 7"}) {
        const json plain = result_in(shop, "run " + world + " --log a");
        EXPECT_EQ(result_in(shop, "run " + world + " --log b --report page.html --against t.csv")["hash"],
                  plain["hash"])
            << world;
        EXPECT_TRUE(shop.read("a") == shop.read("b")) << world;
    }
}

TEST(Report, GrowsWithNeitherThePopulationNorTheLengthOfTheRun) {
    const Workshop shop;
    const std::size_t few = report_of(shop, "starter --people 2000 --for 4h").size();
    const std::string many = report_of(shop, "starter --people 40000 --for 4h");
    EXPECT_LT(many.size(), few * 11 / 10);
    EXPECT_THAT(many, HasSubstr("from a sample of"));
    const std::size_t days = report_of(shop, "starter --for 6d").size();
    EXPECT_LT(report_of(shop, "starter --for 400d").size(), days * 5 / 4);
}

TEST(Report, NeverReplacesAnInputAndIsWrittenOnlyOnSuccess) {
    const Workshop shop;
    shop.write("t.csv", "hour,other\n7,100\n");
    for (const char* options :
         {"--against t.csv --report t.csv", "--against t.csv --log t.csv", "--report a --save a"}) {
        EXPECT_EQ(shop.run(std::string("run starter ") + options).status, 2) << options;
    }
    EXPECT_EQ(shop.run("run starter --report no/such/folder.html").status, 1);
    EXPECT_EQ(shop.run("run starter --report page.html --against missing.csv").status, 1);
    EXPECT_THAT(shop.files(), ElementsAre("t.csv"));
}

/// Ann sleeps until 08:00, walks for a while and works until 12:15, and then potters.
constexpr const char* punctual_world = R"(
    clock.start = "00:00"
    [activities]
    sleep = { at = "bed", category = "rest", hours = "00:00-08:00", until = "08:00" }
    toil = { at = "mill", category = "Paid Work", hours = "08:00-12:15", until = "12:15" }
    potter = { hours = "12:15-24:00", until = "24:00" }
    [roles.any]
    [places]
    bed.position = [0, 0]
    mill.position = [100, 0]
    [people.ann]
)";

TEST(Against, ComparesTheHourCentredOnEachTimeWithTravelInItsCategory) {
    const Workshop shop;
    shop.write("w.toml", punctual_world);
    shop.write("t.csv", "hour,rest,paid_work,other,of_which_dreams\n4,100,0,0,30\n8,80,20,0,5\n12,0,50,50,0\n"
                        "16,0,0,100,0\n20,10,0,90,0\n0,50,0,50,9\n");
    const json against = result_in(shop, "run w.toml --for 2d --against t.csv")["against"];
    for (const auto& [time, points] :
         {std::pair{"00:00", 0}, {"04:00", 0}, {"08:00", 30}, {"12:00", 25}, {"16:00", 0}, {"20:00", 10}}) {
        EXPECT_NEAR(against["differences"][time], points, 0.1) << time;
    }
    EXPECT_NEAR(against["mean"], 65.0 / 6, 0.1);
    EXPECT_NEAR(against["worst"], 30, 0.1);
    EXPECT_EQ(against["categories"].size(), 3U);
    EXPECT_NEAR(against["categories"]["paid_work"]["minutes"], 1.25 * 240, 0.5);
    EXPECT_NEAR(against["categories"]["paid_work"]["survey_minutes"], 0.7 * 240, 1e-6);

    const Workshop::Result text = shop.run("run w.toml --against t.csv --report page.html");
    EXPECT_EQ(text.err, "");
    for (const std::string& shown : {text.out, shop.read("page.html")}) {
        EXPECT_THAT(shown, HasSubstr("10.8 points on average, and 30.0 at worst, at 08:00"));
    }
    EXPECT_THAT(shop.run("run w.toml --for 6h --against t.csv").out, HasSubstr("only 2 of the table's 6 times"));
    EXPECT_TRUE(result_in(shop, "run w.toml --for 0s --against t.csv")["against"]["mean"].is_null());
}

TEST(Against, WarnsOfCategoriesOnOneSideAndCountsThemAsDifferences) {
    const Workshop shop;
    shop.write("w.toml", punctual_world);
    shop.write("t.csv", "hour,rest,sport\n4,100,0\n10,100,0\n16,0,100\n");
    const Workshop::Result result = shop.run("run w.toml --against t.csv --json");
    EXPECT_THAT(result.err, AllOf(StartsWith("t.csv: warning: no activity has the category \"sport\""),
                                  HasSubstr("no column \"Paid Work\"")));
    const json against = json::parse(result.out)["against"];
    EXPECT_EQ(against["differences"], json::parse(R"({"04:00": 0, "10:00": 100, "16:00": 100})"));
    EXPECT_GT(against["categories"]["(none)"]["minutes"], 0);

    shop.write("t.csv", "hour,rest,sport,art\n4,100,0,0\n10,100,0,0\n16,0,50,50\n");
    const Workshop::Result text = shop.run("run w.toml --against t.csv");
    EXPECT_THAT(text.err, HasSubstr(R"(no activity has the category "sport" or "art";)"));
    EXPECT_THAT(text.out, HasSubstr("The table's times stand for only 18h of a day"));
}

TEST(Against, ReadsATableHoweverItWasSaved) {
    const Workshop shop;
    shop.write("w.toml", punctual_world);
    const auto compared = [&shop](const std::string& table) {
        shop.write("t.csv", table);
        return result_in(shop, "run w.toml --against t.csv")["against"];
    };
    const json clean = compared("hour,rest,paid_work,other\n0,75,12.5,12.5\n13,0,25,75\n");
    for (const char* table :
         {"\xEF\xBB\xBFTime;Rest;Paid work;OTHER\r\n00:00;75;12,5;12,5\r\n13:00;0;25;75\r\n",
          "Our survey\n\n\trest\tPaidWork\tother\tTotal\n1 p.m.\t0%\t25 %\t75%\t100%\n12 "
          "AM\t75%\t12.5%\t12.5%\t100%\nFrom diaries\n",
          "hour,rest,paid_work,other\n0,75,12.5,12.5\nAfternoon, continued\nHour,Rest,Paid work,Other\n"
          "13,0,25,75\nFrom diaries, surveys, calls, and visits\n",
          "Time,Rest,Paid work,Other\n00:00,75%,12.5%,12.5%\n13:00,0%,25%,75%\n",
          "Year,hour,rest,paid_work,other\n2024,0,75,12.5,12.5\n2024,13,0,25,75\n",
          ",hour,rest,paid_work,other,\n,24:00,0.75,0.125,0.125,\n,13:00:00,0,.25,.75"}) {
        EXPECT_EQ(compared(table), clean) << table;
    }
}

/// The comparison of the punctual world's day with a table.
json compared_with(const std::string& table, const std::string& options = "") {
    const Workshop shop;
    shop.write("w.toml", punctual_world);
    shop.write("t.csv", table);
    return result_in(shop, "run w.toml --against t.csv " + options)["against"];
}

TEST(Against, ComparesARangeOfTimeOverThatRange) {
    // Ann sleeps through the first range, and through the first third of the second.
    const json against = compared_with("time,rest,paid_work\n06:00-07:00,90,10\n07:00-10:00,70,30\n");
    EXPECT_EQ(against["differences"].size(), 2U);
    EXPECT_NEAR(against["differences"]["06:00"], 10, 0.01);
    EXPECT_NEAR(against["differences"]["07:00"], 70 - (100.0 / 3), 0.1);
    EXPECT_NEAR(against["categories"]["rest"]["minutes"], 120, 0.1);
    EXPECT_NEAR(against["categories"]["rest"]["survey_minutes"], (0.9 * 60) + (0.7 * 180), 1e-6);
    for (const char* table : {"time,rest,paid_work\n6-7,90,10\n7 \u2013 10,70,30\n",
                              "time,rest,paid_work\n6 to 7 a.m.,90,10\n7 AM\u201410 AM,70,30\n",
                              "time,rest,paid_work\n06:00 - 06:59,90,10\n07:00 - 09:59,70,30\n",
                              "From,To,rest,paid_work\n06:00,07:00,90,10\n07:00,10:00,70,30\n",
                              ",06:00-07:00,07:00-10:00\nrest,90,70\npaid_work,10,30\n"}) {
        EXPECT_EQ(compared_with(table), against) << table;
    }
    EXPECT_EQ(compared_with("time,rest,other\n11-1 pm,0,100\n10 pm-2,60,40\n"),
              compared_with("time,rest,other\n11:00-13:00,0,100\n22:00-02:00,60,40\n"));
    EXPECT_NEAR(compared_with("time,rest,other\n22:00-02:00,60,40\n")["differences"]["22:00"], 10, 0.1);
}

TEST(Against, ReadsBlanksNotesTotalsAndHoursAcrossTheTop) {
    const json clean = compared_with("time,rest,paid_work\n03:00,100,0\n07:00,70,30\n");
    EXPECT_EQ(clean["differences"], json::parse(R"({"03:00": 0, "07:00": 30})"));
    EXPECT_EQ(clean["categories"]["paid_work"]["survey_minutes"], 0.3 * 240);
    for (const char* table : {
             "time,rest,paid_work\n03:00,100,\n07:00,70,30\n",
             "time,rest,paid_work\n03:00,100\n07:00,70,30\n",
             "time,rest,paid_work\n03:00,100,\u2013\n07:00,70,30\n",
             "time,rest,paid_work,notes\n03:00,100,0,night\n07:00,70,30,\n",
             "time,rest,Notes,paid_work\n03:00,100,12,0\n07:00,70,\"early, for some\",30\n",
             "time,rest,paid_work,Anmerkung\n03:00,100,0,Nacht\n07:00,70,30,\n",
             "part of day,hour,rest,paid_work\nnight,3,100,0\nmorning,7,70,30\n",
             "#,Uhrzeit,rest,paid_work\n1,03:00,100,0\n2,07:00,70,30\n",
             "time,rest,paid_work\nhh:mm,%,%\n03:00,100,0\n07:00,70,30\n",
             "rest,paid_work,time\n100,,03:00\n70,30,07:00\n",
             "time,rest,paid_work\n03:00,100,0\n07:00,70,30\nTotal,170,30\n",
             "time,Sum,rest,paid_work\nAll day,100,85,15\n03:00,100,100,0\n07:00,100,70,30\nAverage,,85,15\n",
             "activity,3 am,7 am\nrest,100,70\npaid_work,0,30\n",
             ",3,7\nrest,100,70\npaid_work,,30",
             ("Our survey,2024\n,Time of day\nActivity,03:00,07:00,Average,Notes\nRest,100%,70%,85%,in bed\n"
              "of which dreams,20%,5%,,\nPaid work,-,30%,15%,\nTotal,100%,100%,100%,\nFrom diaries\n"),
             "hour,3\nrest,100\npaid_work,0\n\nhour,7\nrest,70\npaid_work,30\n",
         }) {
        EXPECT_EQ(compared_with(table), clean) << table;
    }
}

TEST(Against, ATableThatIsNotUnicodeNeedsItsEncodingNamed) {
    const std::string table = "hour,rest,\xF0\xE0\xE1\xEE\xF2\xE0\n3,90,10\n";
    EXPECT_EQ(compared_with(table, "--encoding cp1251")["categories"]["работа"]["survey_minutes"], 6);
    const Workshop shop;
    shop.write("t.csv", table);
    const Workshop::Result result = shop.run("run starter --against t.csv");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, AllOf(StartsWith("t.csv:1:11: this is not UTF-8"), HasSubstr("--encoding")));
    EXPECT_EQ(shop.run("run starter --encoding cp1251").status, 2);
}

TEST(Against, ABadTableFailsAtItsLineBeforeTheRun) {
    const Workshop shop;
    for (const auto& [table, message] : {std::pair{"", "1:1: this file is empty; give a table with the hour"},
                                         {"hour,a,b\n", "1:1: there are no figures"},
                                         {"7,50,50\n", "1:1: the columns have no names"},
                                         {"hour,a,A\n7,50,50\n", "1:8: there are two columns"},
                                         {"hour,a,b\n7.30,50,50\n8,50,50\n", "2:1: \"7.30\" is not a time of day"},
                                         {"hour,a,b\n7,50,50\n25,50,50\n", "3:1: \"25\" is not a time of day"},
                                         {"hour,a,b\n0,50,50\n24,50,50\n", "3:1: 00:00 has a row already"},
                                         {"hour,a,b\n7,90,10\nhour,b,a\n8,10,90\n", "3:1: a table with other columns"},
                                         {"hour,a,b\n7,50,lots\n", "2:6: \"lots\" is not a share"},
                                         {"hour,a,b\n7,110,-10\n", "2:7: \"-10\" is not a share"},
                                         {"hour,a,b\n7,50,50\n8,100", "3:3: this row stops before \"b\""},
                                         {"hour,a,b\n6-8,50,50\n7-9,50,50\n", "3:1: 07:00 has a row already"},
                                         {"hour,a,b\n7,50,50\nnight,50,50\n", "3:1: \"night\" is not a time of day"},
                                         {"hour,a,b\n7,50,50\n8,,\n", "3:1: this row adds up to 0"},
                                         {"hour,a,b\n7,98,2,1,8\n", "2:8: this figure has no heading"},
                                         {"hour,a,b\nTotal,50,50\n", "1:1: there are no figures"},
                                         {",6,7\na,50,50\nb,50,30\n", "1:4: this column adds up to 80"},
                                         {",6,7\na,50,100\nb,50", "3:3: this row stops before the last time"},
                                         {"hour,a,b\n7,50,30\n", "2:1: this row adds up to 80"}}) {
        shop.write("t.csv", table);
        const Workshop::Result result = shop.run("run city --for 3000d --against t.csv");
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.err, StartsWith(std::string("t.csv:") + message));
    }
}

} // namespace
} // namespace populace::testing

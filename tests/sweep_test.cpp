#include "import/sheet.hpp"
#include "support.hpp"

#include <cmath>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace populace::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// Only some runs have deaths, and the names are such as CSV and spreadsheets stumble on.
constexpr const char* swept_world = R"(
    name = "Café – “=1+1”"
    items.coin = {}
    needs.food = { start = [0, 1], drift = -0.01 }
    rules.starve = { below.food = -0.5, dies = "hunger, of all things" }
    places.hut.position = [0, 0]
    places.pit.position = [90, 0]
    activities.dig = { at = "pit", lasts = "1h", vary = "20min", makes.coin = 1, category = "work" }
    activities.haul = { at = "pit", category = "work" }
    activities.'say "hé"; – ok' = { at = "home" }
    roles.any = {}
    people.folk = { count = 9, home = "hut" }
)";

class Sweeps : public ::testing::Test {
protected:
    Sweeps() { shop.write("w.toml", swept_world); }

    std::string output(const std::string& arguments) const {
        const Workshop::Result result = shop.run(arguments);
        EXPECT_EQ(result.status, 0) << arguments << "\n" << result.err;
        return result.out;
    }
    void refused(const std::string& arguments, int status, const std::string& message) const {
        const Workshop::Result result = shop.run("sweep " + arguments);
        EXPECT_EQ(result.status, status) << arguments;
        EXPECT_THAT(result.err, HasSubstr(message)) << arguments;
        EXPECT_EQ(result.out, "");
    }
    /// Gives the names of their files.
    std::string write_shards(int count) const {
        std::string files;
        for (int i = count; i > 0; --i) {
            output(fmt::format("sweep {} --shard {}/{} --csv {}.csv", grid, i, count, i));
            files += fmt::format(" {}.csv", i);
        }
        return files;
    }

    Workshop shop;
    std::string grid = "w.toml --seeds 3 --set needs.food.drift=-0.010,-0.04 --set clock.start=06:00,08:00";
};

std::string with_each(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

TEST_F(Sweeps, GiveTheMeanAndSpreadOfWhatRunReports) {
    const json sweep = json::parse(
        output("sweep w.toml --seeds 4-6 --for 30h --people 20 --set needs.food.drift=0,-0.03 --json"))["settings"][1];
    EXPECT_EQ(sweep["set"]["needs.food.drift"], "-0.03");
    std::map<std::string, std::vector<double>> expected;
    for (const char* seed : {"4", "5", "6"}) {
        const json run = json::parse(output(
            fmt::format("run w.toml --for 30h --people 20 --set needs.food.drift=-0.03 --json --seed {}", seed)));
        for (const char* name :
             {"people", "activities_started", "activities_failed", "trips", "walking_share", "idle_share",
              "activities.dig.started", "activities.dig.done", "activities.dig.failed", "activities.dig.aborted",
              "goods.coin.made", "goods.coin.after", "died.hunger, of all things"}) {
            expected[name].push_back(run.at(json::json_pointer("/" + with_each(name, ".", "/"))));
        }
        const auto spent = [](const json& own) {
            return own["seconds"].get<double>() + own["walking_seconds"].get<double>();
        };
        double busy = 0;
        for (const json& activity : run["activities"]) {
            busy += spent(activity);
        }
        const double days = busy / (1 - run["idle_share"].get<double>()) / day;
        const json& dig = run["activities"]["dig"];
        expected["activities.dig.hours"].push_back(dig["seconds"].get<double>() / hour / days);
        expected["categories.work.hours"].push_back((spent(dig) + spent(run["activities"]["haul"])) / hour / days);
        expected["died"].push_back(20 - run["people"].get<double>());
    }
    for (const auto& [name, values] : expected) {
        const json& measure = sweep["measures"].at(name);
        const double mean = (values[0] + values[1] + values[2]) / 3;
        EXPECT_NEAR(measure["mean"], mean, 2e-6) << name;
        EXPECT_NEAR(measure["sd"], std::hypot(values[0] - mean, values[1] - mean, values[2] - mean) / std::sqrt(2),
                    2e-6)
            << name;
        EXPECT_NEAR(measure["min"], std::ranges::min(values), 1e-6) << name;
        EXPECT_NEAR(measure["max"], std::ranges::max(values), 1e-6) << name;
    }
    EXPECT_GT(sweep["measures"]["died"]["sd"], 0);
}

TEST_F(Sweeps, GiveTheSameBytesOnAnyThreadsAndFromShards) {
    const std::string table = output("sweep " + grid + " --threads 1 --csv whole.csv");
    const std::string whole = shop.read("whole.csv");
    const std::string object = output("sweep " + grid + " --threads 30 --json --csv again.csv");
    EXPECT_EQ(shop.read("again.csv"), whole);
    EXPECT_THAT(whole, HasSubstr("\n-0.010,08:00,\"died.hunger, of all things\",3,0,0,0,0\n"));
    // Of 13 shards, one has no runs and many have no deaths.
    for (const int count : {1, 5, 13}) {
        const std::string files = write_shards(count);
        EXPECT_EQ(output("sweep --csv merged.csv --merge" + files), table);
        EXPECT_EQ(shop.read("merged.csv"), whole);
        EXPECT_EQ(output("sweep --json --merge" + files), object);
    }
}

TEST_F(Sweeps, MergeShardsFromAnotherMachineOrASpreadsheet) {
    const std::string expected = output("sweep " + grid + " --json");
    const std::string files = write_shards(3);
    shop.write("elsewhere/copy.toml", "\xEF\xBB\xBF" + with_each(swept_world, "\n", "\r\n"));
    output("sweep " + with_each(grid, "w.toml", "elsewhere") + " --shard 1/3 --csv 1.csv");

    // Semicolons and decimal commas, with a title, the columns reversed and the runs sorted anew.
    tools::Sheet sheet = tools::read_sheet({"2.csv", shop.read("2.csv")});
    std::reverse(sheet.rows.begin() + 1, sheet.rows.end());
    std::string saved = "\xEF\xBB\xBFTuesday's runs\r\n\r\n";
    for (tools::Row& row : sheet.rows) {
        std::ranges::reverse(row.cells);
        for (const tools::Cell& cell : row.cells) {
            saved += tools::cell_number(cell.text) ? with_each(cell.text, ".", ",") + ";"
                                                   : '"' + with_each(cell.text, "\"", "\"\"") + "\";";
        }
        saved += "\r\n";
    }
    shop.write("2.csv", saved);
    EXPECT_EQ(output("sweep --json --merge" + files), expected);
}

TEST_F(Sweeps, RefuseShardsThatAreMissingRepeatedOrForeign) {
    write_shards(3);
    refused("--merge 1.csv 3.csv --csv out.csv", 1, "shard 2 of 3 is missing");
    refused("--merge 2.csv", 1, "shards 1, 3 of 3 are missing");
    shop.write("copy.csv", shop.read("2.csv"));
    refused("--merge 1.csv 2.csv 3.csv copy.csv", 1, "copy.csv: this is shard 2 of 3, and so is 2.csv");
    shop.write("v.toml", with_each(swept_world, "90, 0", "91, 0"));
    shop.write("pack.toml", "items.gem = {}");
    for (const auto& [other, why] :
         std::map<std::string, std::string>{{with_each(grid, "w.toml", "v.toml"), "other contents"},
                                            {grid + " --pack pack.toml", "other contents"},
                                            {grid + " --for 2h", "ran for 2h, not 1d"},
                                            {grid + " --people 5", "another --people"},
                                            {with_each(grid, "--seeds 3", "--seeds 2-4"), "seeds 2-4, not seeds 1-3"},
                                            {with_each(grid, "08:00", "09:00"), "other --set values"}}) {
        output("sweep " + other + " --shard 3/3 --csv other.csv");
        refused("--merge 1.csv 2.csv other.csv", 1, why);
    }
    output("sweep " + grid + " --shard 3/4 --csv other.csv");
    refused("--merge 1.csv 2.csv other.csv", 1, "one of 4 shards, not of 3");
    output("sweep " + grid + " --csv other.csv");
    refused("--merge other.csv", 1, "other.csv:1:1: this is not a shard");
    refused("--merge 1.csv 2.csv 3.csv --csv 2.csv", 2, "would overwrite");
    EXPECT_THAT(shop.files(), Not(::testing::Contains(HasSubstr("out.csv"))));
}

TEST_F(Sweeps, RefuseAShardThatWasCutOrEdited) {
    write_shards(1);
    const std::string whole = shop.read("1.csv");
    const std::size_t last_row = whole.rfind("\n12,") + 1;
    for (const auto& [bytes, message] : std::map<std::string, std::string>{
             {"", "1:1: this file is empty; give a file that sweep --shard wrote"},
             {whole.substr(0, last_row), "run 12 is missing"},
             {whole.substr(0, last_row + 20), "1.csv:13:"},
             {whole + whole.substr(last_row), "14:1: run 12 is here twice"},
             {whole + whole, "a second shard begins here"},
             {with_each(whole, ",9,", ",8,"), "2:1: this row is not as the shard wrote it"},
             {with_each(whole, "08:00", "09:00"), "2:1: this row is not as the shard wrote it"},
             {with_each(whole, R"(""seeds"":3)", R"(""seeds"":0)"), "this cell has been changed"},
             {with_each(whole, ",trips,", ",walks,"), R"(the column "trips" is missing)"}}) {
        shop.write("1.csv", bytes);
        refused("--merge 1.csv", 1, message);
    }
}

TEST_F(Sweeps, DivideValuesOnlyAtBareCommasAndKeepThemAsText) {
    output(R"x(sweep w.toml --seeds 1 --for 1h --csv out.csv --set 'places.pit.position=[5,0], [9,9]' )x"
           R"x(--set 'activities.dig.vote=-max(1,2),-1.5' --set "name==cmd(),Ann's,'a,b',\"@c\\\",d\"")x");
    std::vector<std::string> settings;
    for (const tools::Row& row : tools::read_sheet({"out.csv", shop.read("out.csv")}).rows) {
        ASSERT_EQ(row.cells.size(), 9U);
        if (row.cells[3].text == "people") {
            settings.push_back(row.cells[0].text + " " + row.cells[1].text + " " + row.cells[2].text);
            EXPECT_EQ(row.cells[6].text, "") << "one run has no deviation";
        }
    }
    ASSERT_EQ(settings.size(), 16U);
    EXPECT_EQ(settings[0], "[5,0] '-max(1,2) '=cmd()");
    EXPECT_EQ(settings[5], "[5,0] -1.5 Ann's");
    EXPECT_EQ(settings[10], "[9,9] '-max(1,2) 'a,b'");
    EXPECT_EQ(settings[15], R"([9,9] -1.5 "@c\",d")");
}

TEST_F(Sweeps, ShowWhatDiffersOrWhatIsAskedFor) {
    EXPECT_THAT(output("sweep w.toml --set activities.dig.makes.coin=1,5"),
                AllOf(HasSubstr("2 settings, seeds 1-10, 1d each"), HasSubstr("goods.coin."), Not(HasSubstr("hours"))));
    EXPECT_THAT(output("sweep w.toml --set credit=a,b"), HasSubstr("No measure differs"));
    EXPECT_THAT(output("sweep w.toml"), AllOf(HasSubstr("categories.work.hours"), HasSubstr("max\n  people ")));
    const Workshop::Result picked = shop.run("sweep w.toml --set credit=a,b --show 'People,goods.*.lost,died.ague'");
    EXPECT_THAT(picked.out, HasSubstr("  credit     people  goods.coin.lost  died.ague\n"
                                      "  a       9.0 ± 0.0        0.0 ± 0.0  0.0 ± 0.0\n"));
    EXPECT_THAT(picked.err, HasSubstr(R"(no run had any "died.ague")"));
}

TEST_F(Sweeps, RefuseMistakesBeforeTheLongWork) {
    const std::string endless = "village --for 3650d --seeds 9000 ";
    refused(endless + "--set clock.scale=10,fast,slow --csv out.csv", 1, "with seed 1 and clock.scale=fast");
    refused(endless + "--csv no/such/folder.csv", 1, "cannot write it");
    refused(endless + "--show peple", 2, R"(no measure is called "peple")");
    refused(endless + "--shard 1/1 --csv out.csv", 2, "shards or more");
    for (const auto& [arguments, message] :
         std::map<std::string, std::string>{{"--seeds 0", "give one in that range"},
                                            {"--seeds 1e3", "write it in plain digits"},
                                            {"--seeds 5-2", "not a range"},
                                            {"--seeds 0-18446744073709551615", "not a range"},
                                            {"--seeds 60000 --set name=a,b", "at most 100000 runs"},
                                            {"--set name", "is not KEY=VALUES"},
                                            {"--set name=a,,b", "an empty value"},
                                            {"--set name=0,5,0,7", "listed twice"},
                                            {"--set 'name=[a,b'", "not closed"},
                                            {"--set name=a --set name=b", "set twice"},
                                            {"--set seed=1,2", "use --seeds"},
                                            {"--set population=1,2 --people 3", "give only one"},
                                            {"--shard 0/2 --csv out.csv", "from 1 to 2"},
                                            {"--shard 2 --csv out.csv", "is not I/N"},
                                            {"--shard 1/2", "give --csv"},
                                            {"--merge 1.csv", "excludes"},
                                            {"--csv w.toml", "would overwrite"}}) {
        refused("w.toml " + arguments, 2, message);
    }
    EXPECT_THAT(shop.files(), ElementsAre("w.toml"));
}

} // namespace
} // namespace populace::testing

#include "common/worlds.hpp"
#include "support.hpp"

#include <cctype>
#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

using Grid = std::vector<std::vector<std::string>>;

Grid under_a_header() {
    const std::string any = "Work, Sleep, Free";
    return {{"Task Name", "Activity Times", "Mood", "Energy", "Satedness", "Sanity"},
            {"Blacksmith", "Work", "-0.2", "-0.3", "-0.2", "0.0"},
            {"Lumberjack", "Work", "-0.2", "-0.3", "-0.2", "0.0"},
            {"Woodcutter", "Work", "-0.2", "-0.3", "-0.2", "0.0"},
            {"StableWorker", "Work", "-0.2", "-0.3", "-0.2", "0.0"},
            {"Shopkeeper", "Work", "-0.2", "-0.3", "-0.2", "0.0"},
            {"Fishing", any, "0.2", "-0.2", "-0.2", "0.0"},
            {"Sleep", "Sleep", "0.1", "0.4", "-0.2", "0.0"},
            {"Shelter", any, "0.1", "0.2", "-0.1", "0.0"},
            {"Eat", any, "0.1", "0.0", "1.0", "0.0"},
            {"Idle", any, "0.1", "0.3", "-0.1", "0.0"},
            {"Talk To Self", any, "0.0", "-0.1", "-0.2", "1.0"},
            {"Wander", any, "0.2", "-0.1", "-0.2", "0.0"}};
}

Grid as_lines(const Grid& columns) {
    Grid lines;
    for (std::size_t row = 1; row < columns.size(); ++row) {
        lines.push_back({columns[row][0]});
        for (std::size_t i = 2; i < columns[0].size(); ++i) {
            lines.back().insert(lines.back().end(), {columns[0][i], columns[row][i]});
        }
    }
    return lines;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// Quotes the cells that hold the separator, as a spreadsheet does.
std::string saved(Grid grid, const std::string& separator = ",", const std::string& mark = ".") {
    std::string text;
    for (std::vector<std::string>& row : grid) {
        for (std::string& cell : row) {
            cell = replaced(cell, ".", mark);
            cell = cell.find(separator) == std::string::npos ? cell : fmt::format("\"{}\"", cell);
        }
        text += fmt::format("{}\n", fmt::join(row, separator));
    }
    return text;
}

/// Of ASCII text.
std::string utf16(const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char c : text) {
        bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    }
    return bytes;
}

std::string each_line(const std::string& text, const std::string& before, const std::string& after) {
    return before + replaced(text.substr(0, text.size() - 1), "\n", after + "\n" + before) + after + "\n";
}

std::string in_case(std::string text, bool upper) {
    std::ranges::transform(text, text.begin(),
                           [upper](char c) { return static_cast<char>(upper ? std::toupper(c) : std::tolower(c)); });
    return text;
}

std::map<std::string, std::string> ways_to_save(const Grid& grid) {
    const std::string commas = saved(grid);
    const std::string tabs = saved(grid, "\t");
    const std::string german = saved(grid, ";", ",");
    return {
        {"commas", commas},
        {"commas and spaces", saved(grid, ", ")},
        {"no quotes", replaced(commas, "\"", "")},
        {"semicolons", saved(grid, ";")},
        {"tabs", tabs},
        {"decimal commas", german},
        {"decimal commas and tabs", saved(grid, "\t", ",")},
        {"decimal commas in quotes", saved(grid, ",", ",")},
        {"all in quotes", each_line(replaced(tabs, "\t", "\",\""), "\"", "\"")},
        {"one column", each_line(replaced(commas, "\"", "\"\""), "\"", "\"")},
        {"BOM", "\xEF\xBB\xBF" + commas},
        {"UTF-16 LE", "\xFF\xFE" + utf16(replaced(tabs, "\n", "\r\n"), false)},
        {"UTF-16 BE", "\xFE\xFF" + utf16(german, true)},
        {"CRLF", replaced(commas, "\n", "\r\n")},
        {"CR", replaced(commas, "\n", "\r")},
        {"no last line break", commas.substr(0, commas.size() - 1)},
        {"sep=", "sep=;\r\n" + german},
        {"titles", "Tasks;;;\nExported;2024-03-01\nVersion;2\n;;;\n" + german},
        {"a title with commas", "Village tasks, second draft, 2024\n\n" + commas},
        {"a caption", commas + ",,,,\n\nTable 1.2: Tasks"},
        {"a caption like a header", commas + "Tasks, draft\n"},
        {"empty rows between", replaced(commas, "\n", "\n,,,\n\n")},
        {"trailing separators", each_line(german, "", ";;")},
        {"empty leading columns", each_line(commas, ",,", "")},
        {"upper case", in_case(commas, true)},
        {"lower case", in_case(commas, false)},
        {"Unicode minus", replaced(commas, "-", "\u2212")},
        {"no-break spaces", replaced(replaced(german, ";", "\u00A0;\u202F"), " ", "\u00A0")},
        {"other spellings of numbers", replaced(replaced(replaced(commas, "0.0", "-0"), "0.", "."), "1.0", "+1E0")}};
}

/// The generated file, or the message.
std::string imported(const std::string& bytes, const std::string& name = "tasks.csv") {
    const Workshop shop;
    shop.write(name, bytes);
    const Workshop::Result result = shop.run(fmt::format("import '{}' -o world", name));
    return result.status == 0 ? shop.read("world/tasks.generated.toml") : result.err;
}

TEST(TaskTable, BothLayoutsGiveOneWorldHoweverASpreadsheetSavesThem) {
    const std::string world = imported(saved(under_a_header()), "other name.txt");
    ASSERT_THAT(world, AllOf(HasSubstr("[activities.talk_to_self]\n"),
                             HasSubstr("[activities.stable_worker]\n"
                                       "effects = { energy = -0.3, mood = -0.2, satedness = -0.2 }\n"
                                       "periods = [\"work\"]\n")));
    for (const Grid& grid : {under_a_header(), as_lines(under_a_header())}) {
        for (const auto& [way, bytes] : ways_to_save(grid)) {
            EXPECT_EQ(imported(bytes), world) << way << ", starting " << grid[0][0];
        }
    }
}

TEST(TaskTable, TheOrderOfRowsAndColumnsChangesNothing) {
    Grid grid = under_a_header();
    const std::string world = imported(saved(grid));
    std::reverse(grid.begin() + 1, grid.end());
    for (std::vector<std::string>& row : grid) {
        std::swap(row[2], row[5]);
    }
    EXPECT_EQ(imported(saved(as_lines(grid))), world);
    for (std::size_t turn = 0; turn < 2 * grid[0].size(); ++turn) {
        for (std::vector<std::string>& row : grid) {
            std::ranges::rotate(row, row.begin() + 1);
            if (turn == row.size()) {
                std::ranges::reverse(row);
            }
        }
        EXPECT_EQ(imported(saved(grid)), world) << saved({grid[0]});
        EXPECT_EQ(imported(replaced(saved(grid), "\"", "")), world) << saved({grid[0]});
    }
}

TEST(TaskTable, APersonSleepsWorksAndEatsAsInThePublishedDayOver100SummerDays) {
    const Workshop shop;
    shop.write("tasks.csv", saved(under_a_header()));
    ASSERT_EQ(shop.run("import tasks.csv -o world").status, 0);
    Town town(
        tools::Setup{tools::find_world(shop.path("world")), {"seasons.summer.days=101", "clock.start=day 29 06:00"}});
    EXPECT_THAT(town.warnings(), ElementsAre());
    town.run_for(100 * day);
    const auto hours = [&town](const char* activity) {
        return town.tally(activity).seconds / hour / 100 / town.info().people;
    };
    const double work =
        hours("blacksmith") + hours("lumberjack") + hours("woodcutter") + hours("stable_worker") + hours("shopkeeper");
    fmt::print("Hours a day: sleep {:.2f}, work {:.2f}, eating {:.2f}\n", hours("sleep"), work, hours("eat"));
    EXPECT_NEAR(hours("sleep"), 6, 2);
    EXPECT_NEAR(work, 5, 2);
    EXPECT_NEAR(hours("eat"), 4, 2);
}

TEST(TaskTable, ANeedThatNoTaskRaisesIsImportedAndThenWarnedOf) {
    const Workshop shop;
    shop.write("tasks.csv", "Dig, Back, -0.5\n");
    ASSERT_EQ(shop.run("import tasks.csv -o world").status, 0);
    EXPECT_THAT(shop.run("check world").err, HasSubstr(R"(the need "back" falls for "dig")"));
    EXPECT_EQ(shop.run("run world").status, 0);
}

TEST(TaskTable, AnyNeedsAndTasksMakeAWorldWithoutWarnings) {
    for (const auto& [table, expected] :
         {std::pair{"Pray, Faith, 0.5", "[people.residents]"},
          {"Dig, Back, -0.5\nRest, Back, 1\n", "[people.dig]"},
          {"Eat, Satiété, 1\nÉTUDIER, SATIÉTÉ, -0.1\n", "[activities.\"étudier\"]\neffects = { \"satiété\" = -0.1 }"},
          {"Eat, 2nd Wind, 1\nHome, Free, 0.1\nWork, Free, -1\n", "[needs.2nd_wind]"},
          {"\"Say \"\"hi\"\" \\ [x] #1 = $need\", Joy, 1\n", "[activities.say_hi_x_1_need]"},
          {"Task;Fun;Happiness\nJuggle;1,000;0,5\nSweep;;-1\n", "effects = { fun = 1, happiness = 0.5 }"},
          {"Task,Times,Joy,Notes\nSing,Work,1,loud\nRead,free/sleep,1,\n", R"(periods = ["free", "sleep"])"},
          {"Task,Need,Rate,Need,Rate\nSing,Joy,1,Voice,-1\nHush,Voice,1\n", "effects = { joy = 1, voice = -1 }"}}) {
        const Workshop shop;
        shop.write("tasks.csv", table);
        ASSERT_EQ(shop.run("import tasks.csv -o world").err, "") << table;
        EXPECT_THAT(shop.read("world/tasks.generated.toml"), HasSubstr(expected));
        EXPECT_THAT(shop.run("check world").out, HasSubstr("no errors, 0 warnings")) << table;
        EXPECT_EQ(shop.run("run world").status, 0) << table;
    }
}

TEST(TaskTable, TheAccountNamesEachSkippedRowAndLikelySlip) {
    const Workshop shop;
    shop.write("tasks.csv", "My tasks\nSing, Joy, 1\n# Hum, Joy, 1\nDig, Joy, -1\nSulk, Jyo, -1\n\nBy Ann\n");
    EXPECT_THAT(shop.run("import tasks.csv -o world").out,
                AllOf(HasSubstr("line 1, as a title: \"My tasks\""), HasSubstr("line 3, as a comment: \"# Hum\""),
                      HasSubstr("line 7, as a caption: \"By Ann\""), HasSubstr("jobs: dig, sulk"),
                      HasSubstr("only line 5 names the need jyo"), HasSubstr("no task raises jyo")));
}

std::string numbered_lines(const char* before, const char* after, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += fmt::format("{}{}{}\n", before, i, after);
    }
    return text;
}

TEST(TaskTable, WhatCouldBeMisreadIsRefusedWithItsPlaceAndNothingIsWritten) {
    const std::string head = "Task,Times,Joy,Vim\n";
    const std::string sing = "Sing,Joy,0.5,Vim,-1\n";
    const std::vector<std::array<std::string, 3>> cases{
        {"Sing,Joy,0,5,Vim,-1\n", "1:12", "decimal comma"},
        {head + "Sing,Free,0,5,1\n", "2:15", "decimal commas"},
        {head + "Sing,Free,0,5,\n", "2:15", "has 5 cells and the header 4"},
        {"Sing;Joy;1,000\n", "1:10", "decimals or for thousands"},
        {"Sing;Joy;0,5;Vim;0.5\n", "1:18", "another decimal mark"},
        {sing + "SING,Joy,1\n", "2:1", "already on line 1"},
        {"Sing,Joy,1,joy,1\n", "1:12", "comes twice"},
        {"Task,Joy,JOY\nSing,1,1\n", "1:10", "comes twice"},
        {head + "Sing,Dusk,1,1\n", "2:6", "no period \"Dusk\"; use work, sleep, free or any"},
        {head + "Sing,Work,Dusk,1,1\n", "2:11", "no period \"Dusk\""},
        {head + "Sing,Free,1,1\nTotal,,1,1\n", "3:7", "has no times"},
        {head + "Sing,Free,lots,1\n", "2:11", "\"lots\" is not a number"},
        {sing + "Hum,Joy,nan,Vim,1\n", "2:9", "\"nan\" is not a number"},
        {sing + "Hum,Joy,5000,Vim,1\n", "2:9", "beyond the limit"},
        {head + "Sing,Free,1\nHum,Free,1,1\n", "2:11", "has 3 cells and the header 4"},
        {"Task,Times,,Vim\nSing,Free,1,1\n", "2:11", "without a heading"},
        {head + ",Free,1,1\n", "2:1", "name of a task"},
        {"Sing,Free,0.5,0.1\n", "1:15", "head the columns"},
        {"Hum,Free,1,1\n" + head + "Sing,Free,1,1\n", "1:1", "above the header"},
        {sing + "Hum\nDig,Joy,1\n", "2:1", "single cell"},
        {"Hum;Joy;1\n" + sing, "1:1", "single cell"},
        {"Hum,Joy,lots\n" + sing, "1:1", "may be a task"},
        {head + "Sing,Free,1,1\nHum,Free\n", "3:1", "may be a task"},
        {sing + "Hum,Joy,1,Vi", "2:11", "cut off"},
        {sing + "Hum,Joy,1", "2:9", "cut off"},
        {sing + "Hu", "2:1", "cut off"},
        {head + "Sing,Free,1,1\nHum,\"Work, Sl", "3:5", "cut off"},
        {"\xFF\xFE" + utf16(sing, false) + "H", "2:1", "cut off"},
        {utf16(sing, false), "1:2", "--encoding UTF-16LE"},
        {"Caf\xC3\xA9,Joy,1\nTh\xE9,Joy,1\n", "2:3", "not UTF-8"},
        {"", "1:1", "empty"},
        {head, "1:1", "no tasks"},
        {"Task,Mood,Energy\nSleep,10%,40%\n", "2:1", "is a percentage"},
        {"PK\x03\x04 and so on", "1:1", "save the sheet as CSV"},
        {"\x01\x02\x03", "1:1", "not text"},
        {std::string(2'000'000, ','), "1:1", "at most 1 MiB"},
        {std::string(101, 'a') + ",Joy,1\n", "1:1", "too long"},
        {numbered_lines("Job", ",Joy,-1", 1001), "1001:1", "at most 1000 tasks"},
        {numbered_lines("Game", ",Joy,1", 64), "64:1", "at most 63 tasks"}};
    for (const auto& [bytes, place, cause] : cases) {
        const Workshop shop;
        shop.write("bad.csv", bytes);
        const Workshop::Result result = shop.run("import bad.csv -o world");
        EXPECT_EQ(result.status, 1) << cause;
        EXPECT_THAT(result.err, AllOf(StartsWith("bad.csv:" + place + ": "), HasSubstr(cause), HasSubstr("; ")));
        EXPECT_THAT(shop.files(), ElementsAre("bad.csv"));
    }
}

TEST(TaskTable, OneThatIsNotUnicodeIsRefusedUntilItsEncodingIsNamed) {
    const auto table = [](const std::string& need, const std::string& job, const std::string& pastime) {
        return fmt::format("Task,Times,{}\r\n{},Work,-0.2\r\n{},Free,0.5\r\n", need, job, pastime);
    };
    const std::vector<std::array<std::string, 4>> cases{
        {"cp1250", "1:17", table("Nastr\xF3j", "M\xB3ynarz", "\xA3owienie"), table("Nastrój", "Młynarz", "Łowienie")},
        {"windows-1251", "1:12",
         table("\xCD\xE0\xF1\xF2\xF0\xEE\xE5\xED\xE8\xE5", "\xCA\xF3\xE7\xED\xE5\xF6", "\xD0\xFB\xE1\xE0\xEB\xEA\xE0"),
         table("Настроение", "Кузнец", "Рыбалка")},
        {"GBK", "1:12", table("\xD0\xC4\xC7\xE9", "\xCC\xFA\xBD\xB3", "\xB5\xF6\xD3\xE3"),
         table("心情", "铁匠", "钓鱼")},
        {"windows-1252", "1:13", table("S\xE9r\xE9nit\xE9", "Ma\xE7on", "R\xEAver"),
         table("Sérénité", "Maçon", "Rêver")},
        // The second byte of its first character is that of "{", with which a Tiled map may begin.
        {"shift_jis", "1:1", "\x96\x7B,Joy,1\n", "本,Joy,1\n"},
        {"UTF-16BE", "1:1", utf16(table("Joy", "Dig", "Sing"), true), table("Joy", "Dig", "Sing")}};
    for (const auto& [encoding, place, bytes, in_utf8] : cases) {
        SCOPED_TRACE(encoding);
        const Workshop shop;
        shop.write("tasks.csv", bytes);
        const Workshop::Result refused = shop.run("import tasks.csv -o world");
        EXPECT_EQ(refused.status, 1);
        EXPECT_THAT(refused.err, AllOf(StartsWith("tasks.csv:" + place + ": this is not "), HasSubstr("--encoding")));
        EXPECT_THAT(shop.files(), ElementsAre("tasks.csv"));
        ASSERT_EQ(shop.run("import tasks.csv -o world --encoding " + encoding).status, 0);
        const auto body = [](const std::string& text) { return text.substr(text.find("\nformat = 1")); };
        EXPECT_EQ(body(shop.read("world/tasks.generated.toml")), body(imported(in_utf8)));
    }
    EXPECT_THAT(imported(cases[0][3]), AllOf(HasSubstr("[needs.\"nastrój\"]"), HasSubstr("[activities.\"łowienie\"]")));
}

TEST(TaskTable, AnEncodingMustExistAndFitAndYieldsToAByteOrderMark) {
    const Workshop shop;
    shop.write("tasks.csv", "R\xEAver,Joy,1\n");
    for (const char* name : {"klingon", "UTF-8//IGNORE"}) {
        const Workshop::Result result = shop.run(fmt::format("import tasks.csv -o world --encoding {}", name));
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, StartsWith("--encoding: there is no encoding"));
    }
    EXPECT_THAT(shop.run("import tasks.csv -o world --encoding ascii").err,
                StartsWith("tasks.csv:1:2: this is not ascii"));
    shop.write("tasks.csv", "\xEF\xBB\xBFRêver,Joy,1\n");
    ASSERT_EQ(shop.run("import tasks.csv -o world --encoding cp1251").status, 0);
    EXPECT_THAT(shop.read("world/tasks.generated.toml"), HasSubstr("rêver"));
}

TEST(TaskTable, RunAgainKeepsACopyOfAGeneratedFileThatWasEdited) {
    const Workshop shop;
    const std::string name = "world/tasks.generated.toml";
    const auto import_with = [&shop](const std::string& job) {
        shop.write("tasks.csv", replaced(saved(under_a_header()), "Lumberjack", job));
        const Workshop::Result result = shop.run("import tasks.csv -o world");
        EXPECT_EQ(result.status, 0) << result.err;
        return result.out;
    };
    import_with("Miller");
    const std::vector<std::string> files = shop.files();
    shop.write(name, replaced(shop.read(name), "\n", "\r\n"));
    import_with("Cooper");
    EXPECT_EQ(shop.files(), files);

    const std::string first = replaced(shop.read(name), "0.4", "0.5");
    shop.write(name, first);
    EXPECT_THAT(import_with("Cooper"), HasSubstr("kept as tasks.generated.toml.edited."));
    // Without its checksum, nothing shows that a file is as an import left it.
    const std::string second = replaced(shop.read(name), "# The next import", "# Mine");
    shop.write(name, second);
    import_with("Tanner");
    EXPECT_EQ(shop.read(name + ".edited"), first);
    EXPECT_EQ(shop.read(name + ".edited2"), second);
    EXPECT_THAT(shop.read(name), HasSubstr("tanner"));
    EXPECT_EQ(shop.run("check world").status, 0);
}

TEST(TaskTable, RunAgainRenewsItsOwnFileAndLeavesTheDesigners) {
    const Workshop shop;
    const std::string table = saved(under_a_header());
    shop.write("tasks.csv", table);
    ASSERT_EQ(shop.run("import tasks.csv -o world --people 200").status, 0);
    const std::string edited = replaced(shop.read("world/setting.toml"), "09:00-17:00", "08:00-15:00");
    shop.write("world/setting.toml", edited);
    shop.write("world/mine.toml", "[activities.fishing]\nlasts = '3h'\n");
    shop.write("tasks.csv", replaced(table, "Lumberjack", "Miller"));

    const Workshop::Result result = shop.run("import tasks.csv -o world");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("not the table, for: activities.fishing"));
    EXPECT_EQ(shop.read("world/setting.toml"), edited);
    EXPECT_THAT(shop.read("world/tasks.generated.toml"), AllOf(HasSubstr("miller"), Not(HasSubstr("lumberjack"))));
    EXPECT_THAT(shop.run("check world").out, HasSubstr("0 warnings; 200 people"));

    ASSERT_EQ(shop.run("new hamlet").status, 0);
    EXPECT_THAT(shop.run("import tasks.csv -o hamlet").err, HasSubstr("holds another world"));
    shop.write("world/tasks.generated.toml", "# mine");
    EXPECT_THAT(shop.run("import tasks.csv -o world").err, HasSubstr("no import wrote it"));
}

} // namespace
} // namespace populace::testing
